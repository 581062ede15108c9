in-file = { $path }: { $cause }
at-line = { $number }行目: { $cause }

## Files

file-unreadable = { $path } を読み込めません: { $cause }
file-unwritable = { $path } に書き込めません: { $cause }
file-not-found = ファイルまたはフォルダーが見つかりません
file-forbidden = アクセス権がありません
file-is-folder = フォルダーが指定されています
file-other-cause = { $text }

## Records

record-empty = 棋譜が空です
record-too-large = 棋譜が大きすぎます。上限は{ $mib } MiBです
record-not-nmoku = nmoku の棋譜（"format": "nmoku" を含む JSON）ではありません。ほかの形式なら拡張子を .psq か .sgf にしてください
record-bad-json = 棋譜を JSON として読めません: { $cause }
record-too-new = この棋譜は version { $found } ですが、この nmoku が読めるのは version { $known } です。新しい nmoku で開いてください
record-missing-key = 棋譜に "{ $name }" がありません
record-bad-key = 棋譜の "{ $name }" の値 { $text } は正しくありません
record-too-many-moves = 棋譜は{ $found }手ありますが、盤は{ $cells }マスです
record-off-board = 「{ $text }」は盤上の点ではありません
record-cannot-hold = ゲーム { $game } は .{ $ending } 形式では保存できません。.json で保存してください
record-other-game = この棋譜のゲームは { $found } で、{ $wanted } ではありません
record-stated-rules = ルールが { $text } です: { $cause }
record-unknown-rules = ルール { $text } は不明です。手順だけ読み込むには、nmoku show gomoku --load FILE のようにゲーム（GAME）を指定してください
record-rules-replaced = ルール { $text } は不明のため、指定されたゲームとして読み込みました
record-other-result = 棋譜に書かれた結果は手順と合わないため、読み込みませんでした
record-ends-on-foul = 最後の手は禁手のため、盤には置かず反則負けとして読み込みました: { $cause }
record-past-foul = 禁手の後も対局が続いています: { $cause }
record-no-such-game = { $number }局目はありません。このファイルにあるのは{ $games }局です
record-not-landing = 重力があるため、石はその位置に止まりません
gomocup-other-rule = Gomocup の rule { $number } には対応していません
variation-detached = 変化には1手以上が必要で、元の手順の途中から分かれていなければなりません
variations-too-many = 変化が多すぎます。上限は合計{ $moves }手、深さ{ $depth }段です
variations-dropped = 変化は壊れているか上限を超えているため、読み込みませんでした
variations-cut = パス、石の配置、反則、上限超過のある変化は、その手前まで読み込みました
psq-bad-header = .psq ファイルは「Piskvorky 20x20, 11:11, 0」のような行で始まる必要があります
psq-bad-line = { $number }行目: 手順の途中の「{ $text }」が「x,y,ミリ秒」の形になっていません
psq-no-setup = 初期配置のある対局は .psq 形式では保存できません。.json か .sgf で保存してください
sgf-broken = SGF ではないか、壊れているか、途中で切れています
sgf-other-game = GM[{ $text }] は別のゲームです。五目並べは GM[4] です
sgf-needs-game = GM[{ $text }] は五目並べの GM[4] ではありません。五目並べなどの棋譜であれば、nmoku show gomoku --load FILE のようにゲーム（GAME）を指定してください
sgf-wrong-player = PL[{ $text }] の手番は、石の数と合いません
sgf-bad-size = SZ[{ $text }] は1から52までの大きさではありません
sgf-late-setup = 対局の途中で石が配置されています
sgf-pass = パスはできません
sgf-out-of-turn = 手番が違います。黒と白が交互に打つ必要があります

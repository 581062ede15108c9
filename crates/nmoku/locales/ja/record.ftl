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
record-too-large = 棋譜が大きすぎます。上限は64 MiBです
record-not-nmoku = nmoku の棋譜（"format": "nmoku" を含む JSON）ではありません。ほかの形式なら拡張子を .psq か .sgf にしてください
record-bad-json = 棋譜を JSON として読めません: { $cause }
record-too-new = この棋譜は version { $found } ですが、この nmoku が読めるのは version { $known } です。新しい nmoku で開いてください
record-missing-key = 棋譜に "{ $name }" がありません
record-bad-key = 棋譜の "{ $name }" の値 { $text } は正しくありません
record-too-many-moves = 棋譜は{ $found }手ありますが、盤は{ $cells }マスです
record-off-board = 「{ $text }」は盤上の点ではありません
record-cannot-hold = ゲーム { $game } は .{ $ending } 形式では保存できません。.json で保存してください
psq-bad-header = .psq ファイルは「Piskvorky 20x20, 11:11, 0」のような行で始まる必要があります
psq-bad-line = { $number }行目: 手順の途中の「{ $text }」が「x,y,ミリ秒」の形になっていません
psq-no-setup = 初期配置のある対局は .psq 形式では保存できません。.json か .sgf で保存してください
sgf-broken = SGF ではないか、壊れているか、途中で切れています
sgf-other-game = GM[{ $text }] は別のゲームです。五目並べは GM[4] です
sgf-other-rules = ルール RU[{ $text }] には対応していません
sgf-bad-size = SZ[{ $text }] は1から52までの大きさではありません
sgf-late-setup = 対局の途中で石が配置されています
sgf-pass = パスはできません
sgf-out-of-turn = 手番が違います。黒から交互に打つ必要があります

file-failed = { $path }: { $cause }

## Outside engines

engine-bad-command = 「{ $seat }」のコマンドが空か、引用符が閉じていません
engine-not-gomoku = Gomocup プロトコルで扱えるのは平面の盤で2人が打つ五目並べだけで、{ $game } は扱えません。ugi:コマンド を使ってください
engine-cannot-start = 「{ $seat }」を起動できません: { $cause }
engine-not-ready = 「{ $seat }」の対局準備ができませんでした: { $cause }
forfeit-crash = 異常終了しました（{ $text }）
forfeit-time = 時間切れです（猶予を含む { $seconds } 秒以内に応答がありません）
forfeit-flood = 出力が多すぎます
forfeit-illegal-move = 反則手「{ $text }」を打ちました
forfeit-refusal = 拒否しました（{ $text }）

## Matches

match-seat-count = このゲームには --seat が { $wanted } 個必要ですが、{ $found } 個指定されています
match-human = 連続対局に人間は参加できません。nmoku play を使ってください
match-sprt-players = --sprt は2人のゲームでのみ使えます
match-opening-too-long = 開始局面の手数は、盤のマス数 { $cells } より少なくしてください
match-no-openings = 開始局面のリストが空です
match-opening-over = { $number } 番目の開始局面はすでに終局しています
match-opening-rule = { $opening } は2人用です。また、開始局面の石は仮先が置く数までにしてください
journal-format = { $path }: 連続対局は1行1局の JSON で保存します。games.jsonl のような名前にしてください
journal-busy = { $path } は別の連続対局が使用中です
journal-foreign = { $path } の { $line } 行目: 連続対局の棋譜ではないため、ファイルは変更していません。別の --out を指定してください
journal-too-new = { $path } の { $line } 行目: 新しいバージョンの nmoku で書かれています
journal-other-match = { $path } の { $line } 行目: ゲーム、対局者、時間、開局規定、開始局面、シードのいずれかが異なる連続対局の棋譜です。同じコマンドで再開するか、別の --out を指定してください

error = エラー: { $cause }
at-line = { $number }行目: { $cause }
sentences = { $first }{ $second }
output-failed = 出力できません: { $cause }
folder-unwritable = { $path } に書き込めません: { $cause }
file-unreadable = { $path } を読み込めません: { $cause }
line-too-long = 行が長すぎます。上限は64 MiBです
maybe-scored = { $cause }（最後の数がスコアなら --scored を付けてください）
game-missing = connect4 や 7x6 のようにゲームを指定するか、--load で棋譜を指定してください
first-of-several = 注意: このファイルには{ $games }局あります。最初の1局を読み込みました

## Progress

progress-search = { $nodes }局面、毎秒{ $speed }局面
progress-bounds = { $work }、スコアは { $low } 〜 { $high }
progress-games = { $total }局中{ $games }局、毎秒{ $speed }局

## Players and results

player = プレイヤー{ $player }（{ $stone }）
to-move = { $player }の番
result-win = プレイヤー{ $player }（{ $stone }）の勝ち
result-draw = 引き分け
result-resigned = { $result }: { $player }が投了しました
result-forfeited = { $result }: { $player }の反則負けです
result-misere = { $result }: 相手の石が並びました

## Values

position-wins-in = あと{ $plies }手で { $stone } の勝ち
position-wins = { $stone } の勝ち
position-draw = 双方が最善を尽くすと引き分け
position-no-forced-win = ほかの全員が協力すると { $stone } は勝てません
position-unknown = 不明: 読み切る前に探索を打ち切りました
move-wins-in = { $plies }手で勝ち
move-wins = 勝ち
move-loses-in = { $plies }手で負け
move-loses = 負け
move-draws = 引き分け
move-estimate = 推定 { $estimate }
move-no-forced-win = 必勝ではない
move-unknown = 不明
score = スコア { $score }
score-range = スコア { $low } 〜 { $high }

## Boards and rules

diagram-layer = { $number }段目
diagram-part = （{ $from } から { $to } までの部分だけを表示しています）
diagram-line = { $from } から { $to } まで石が並んでいます。
rules-goal = { $k }個並べると勝ちです。
rules-misere = { $k }個並べると負けです。
rules-gravity = 石は下に落ちます。
rules-wrap = 盤の端は反対側につながっています。
rules-exact = 長く並べすぎると数えません。
form-column = 列の番号（{ $first }〜{ $last }）
form-cell = マスの番号（{ $first }〜{ $last }）
form-flat = 列,行（{ $first } 〜 { $last }）
form-layers = 列,行,段（{ $first } 〜 { $last }）
form-slices = 列,行,面の座標（{ $first } 〜 { $last }）

## info, analyze, perft and simulate

info-game = ゲーム
info-rules = ルール
info-cells = マスの数
info-lines = 並びの数
info-players = 人数
info-move = 手の書き方
analyze-heading = { $player }の手:
analyze-best-heading = { $player }の有力な手（すべての手は --json で見られます）:
perft-usage = perft にはゲーム（または --load の棋譜）と、整数の深さを指定してください。例: nmoku perft connect4 8
perft-partial = { $nodes } 以上（途中で打ち切りました）
simulate-games = 対局数
simulate-share = {"   "}割合
simulate-interval = 95%信頼区間
simulate-range = { $low } 〜 { $high }
simulate-summary = { $game } のランダム対局{ $games }局、平均{ $plies }手、{ $seconds }秒（毎秒{ $speed }局）

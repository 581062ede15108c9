## Moves and values

moves = 手順
no-moves-yet = まだ打たれていません
move-count = { $count }手
type-move = 手を入力
first-move = 最初へ
previous-move = 1手戻る
next-move = 1手進む
latest-move = 最後へ
or-move = 変化 { $move }
hints = ヒント
values = 評価
threats = リーチ
move-values = 各手の評価
best = 最善
wins-in = { $plies }手で勝ち
loses-in = { $plies }手で負け
proven-win = 勝ち
proven-loss = 負け
proven-draw = 引き分け
no-forced-win = 必勝ではない
estimated = 推定 { $estimate }
win-letter = 勝
loss-letter = 負
searching = さらに深く読んでいます
all-proven = すべての手の勝敗を読み切りました。
some-estimated = 推定値は −99〜+99 で、外れることもあります。

## Analysis

analyse = 解析
analysis-at = { $length ->
    [0] 解析 · どちらの手も打てます
   *[other] 解析 · { $length }手中{ $ply }手目
}
review = 振り返り
review-game = 対局を振り返る
review-line = この変化を振り返る
reviewing = { $count }手中{ $done }手
chart-label = 1手ごとの形勢。薄い棒は推定値です。
mistake-count = { $count ->
    [0] 悪手は見つかりませんでした
   *[other] 悪手 { $count }回
}
numbered-move = { $number }手目: { $move }
mistake = 悪手
likely-mistake = 疑問手
try-again = 打ち直す
try-move-again = { $number }手目を打ち直す
find-better = 実戦では { $move } でした。もっと良い手を探しましょう。
checking = その手を調べています…
good-move = お見事！　{ $move } は好手です（{ $value }）。
still-mistake = { $move }（{ $value }）より良い手があります。
show-answer = 答えを見る
open-and-share = 読み込み・共有・保存
show-position = 表示
play-from-here = ここから対局

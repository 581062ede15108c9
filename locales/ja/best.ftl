review-progress = { $total }手中{ $done }手を検討しました
review-proven = 証明済み
review-estimated = 推定
review-turning-point = 勝負の分かれ目は{ $number }手目です。{ $player }は { $played } ではなく { $best } に打つべきでした（{ $certainty }）。
review-no-turning-point = 敗着といえる手は見つかりませんでした。
review-clean = 悪手は見つかりませんでした。
review-stopped = 初手まで戻る前に検討を中断しました。

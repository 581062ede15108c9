book-wrong-game = 定石を作れるのは、重力あり・2次元・2人・9列以下のゲームです
book-bad-line = { $path }: { $line }行目は { $game } の定石の行ではありません
book-unusable = { $path } を読み書きできません: { $cause }
book-busy = { $path } は別の nmoku book が使用中です
book-progress = { $count }局面（最新: { $line }）
book-complete = 定石が完成しました（{ $count }局面）。
book-stopped = { $count }局面で中断しました。同じコマンドで続きから再開できます。
bench-total = 合計: { $work }

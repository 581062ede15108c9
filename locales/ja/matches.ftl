match-no-such-seat = --seat-time の { $seat } 番に当たる --seat がありません。番号は 1 から数えます
match-resumed = 保存済みの { $games } 局の続きから再開します。
match-forfeit = 第{ $game }局: 対局者{ $seat }（{ $name }）の反則負け: { $cause }
match-progress = { $games } / { $total } 局、対局者1: { $results }、Elo { $elo }
match-summary = { $game } を { $games } 局（シード { $seed }）
match-forfeited = { $games } 局中 { $forfeits } 局が反則負けで終わりました。得点率と Elo はこれを負けとして数えるため、強さを表していないおそれがあります。
match-seat = 対局者
match-results = 勝-分-敗
match-score = 得点率（95%）
match-elo = Elo（95%）
match-seconds = 1手の秒数
match-order = 手番
match-by-seat = 対局者別
match-forfeits = 反則負け
match-played-out = 反則の局を除いた得点率
match-reason = { $reason ->
        [crash] 異常終了
        [time] 時間切れ
        [flood] 出力過多
        [illegal-move] 反則手
        [refusal] 拒否
       *[other] その他
    } { $games } 局
match-interval = { $value }（{ $low }〜{ $high }）
match-sprt-open = SPRT: 対局者1の Elo 差（ロジスティック）が { $nearer } か { $farther } かは未確定です（{ $ratio }）
match-sprt-accepted = SPRT: 対局者1の Elo 差（ロジスティック）は { $farther } ではなく { $nearer } と判定しました（{ $ratio }）

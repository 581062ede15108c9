match-no-such-seat = --seat-time names seat { $seat }, but there is no such --seat; they count from 1
match-resumed = Resuming after { $games ->
        [one] 1 saved game
       *[other] { $games } saved games
    }.
match-forfeit = game { $game }: seat { $seat } ({ $name }) forfeits: { $cause }
match-progress = { $games } of { $total } games, seat 1: { $results }, Elo { $elo }
match-summary = { $games ->
        [one] 1 game
       *[other] { $games } games
    } of { $game }, seed { $seed }
match-forfeited = { $forfeits } of { $games } games { $forfeits ->
        [one] was
       *[other] were
    } forfeited. Scores and Elo count a forfeit as a loss, so they may not measure strength.
match-seat = Seat
match-results = Won-drawn-lost
match-score = Score (95%)
match-elo = Elo (95%)
match-seconds = Seconds a move
match-order = Turn order
match-by-seat = By seat
match-forfeits = Forfeits
match-played-out = Score without forfeited games
match-reason = { $games } by { $reason ->
        [crash] crashing
        [time] time
        [flood] flooding
        [illegal-move] an illegal move
        [refusal] refusing
       *[other] forfeit
    }
match-interval = { $value } ({ $low } to { $high })
match-sprt-open = SPRT: undecided between { $nearer } and { $farther } logistic Elo for seat 1 ({ $ratio })
match-sprt-accepted = SPRT: accepted { $nearer } logistic Elo for seat 1, rather than { $farther } ({ $ratio })

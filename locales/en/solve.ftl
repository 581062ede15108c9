solve-finished = No moves are left to play.
solve-score = For { $player }, who is to move: { $score }
solve-work = { $nodes } nodes in { $seconds } s
solve-mismatch = expected score { $expected }, but found { $found }

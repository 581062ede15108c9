## Moves and values

moves = Moves
no-moves-yet = No moves yet
move-count = { $count ->
    [one] 1 move
   *[other] { $count } moves
}
type-move = Type a move
first-move = Go to the start
previous-move = Step back
next-move = Step forward
latest-move = Go to the end
or-move = or { $move }
hints = Hints
values = Values
threats = Threats
move-values = Values of the moves
best = best
wins-in = wins in { $plies }
loses-in = loses in { $plies }
proven-win = wins
proven-loss = loses
proven-draw = draws
no-forced-win = no forced win
estimated = estimate { $estimate }
win-letter = W
loss-letter = L
searching = Searching deeper
all-proven = Every outcome is proven.
some-estimated = Estimates run from −99 to +99, and may be wrong.

## Analysis

analyse = Analyse
analysis-at = { $length ->
    [0] Analysis · play for both sides
   *[other] Analysis · move { $ply } of { $length }
}
review = Review
review-game = Review the game
review-line = Review this line
reviewing = { $count ->
    [one] { $done } of 1 move
   *[other] { $done } of { $count } moves
}
chart-label = The value of the game after each move. Paler bars are estimates.
mistake-count = { $count ->
    [0] No mistakes found
    [one] 1 mistake
   *[other] { $count } mistakes
}
numbered-move = Move { $number }: { $move }
mistake = Mistake
likely-mistake = Likely mistake
try-again = Try again
try-move-again = Try again: move { $number }
find-better = { $move } was played here. Find a better move.
checking = Checking that move…
good-move = Well found: { $move } ({ $value }).
still-mistake = There is a better move than { $move } ({ $value }).
show-answer = Show answer
open-and-share = Open, share and save
show-position = Show
play-from-here = Play from here

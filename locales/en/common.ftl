error = error: { $cause }
at-line = line { $number }: { $cause }
sentences = { $first } { $second }
output-failed = cannot write the output: { $cause }
folder-unwritable = cannot write into { $path }: { $cause }
file-unreadable = cannot read { $path }: { $cause }
line-too-long = the line is too long: the limit is 64 MiB
maybe-scored = { $cause } (if the last number is a score, add --scored)
game-missing = name a GAME, such as connect4 or 7x6, or give --load FILE
first-of-several = note: the file holds { $games } games, and this is the first

## Progress

progress-search = { $nodes } nodes, { $speed } a second
progress-bounds = { $work }, score from { $low } to { $high }
progress-games = { $games } of { $total } games, { $speed } a second

## Players and results

player = Player { $player } ({ $stone })
to-move = { $player } to move
result-win = Player { $player } wins ({ $stone })
result-draw = Draw
result-resigned = { $result }: { $player } resigned
result-forfeited = { $result }: { $player } forfeited
result-misere = { $result }: the other player made a line

## Values

position-wins-in = { $stone } wins in { $plies }
position-wins = { $stone } wins
position-draw = Draw with best play
position-no-forced-win = { $stone } cannot force a win against all the others
position-unknown = Unknown: the search stopped before the proof
move-wins-in = wins in { $plies }
move-wins = wins
move-loses-in = loses in { $plies }
move-loses = loses
move-draws = draws
move-estimate = about { $estimate }
move-no-forced-win = no forced win
move-unknown = unknown
score = score { $score }
score-range = score from { $low } to { $high }

## Boards and rules

diagram-layer = layer { $number }
diagram-part = (Only the part from { $from } to { $to } is shown.)
diagram-line = A line runs from { $from } to { $to }.
rules-goal = { $k } in a row wins.
rules-misere = { $k } in a row loses.
rules-gravity = Stones fall.
rules-wrap = Lines continue across the edge.
rules-exact = Longer runs do not count.
form-column = a column from { $first } to { $last }
form-cell = a cell from { $first } to { $last }
form-flat = column,row from { $first } to { $last }
form-layers = column,row,layer from { $first } to { $last }
form-slices = column,row and the slice, from { $first } to { $last }

## info, analyze, perft and simulate

info-game = Game
info-rules = Rules
info-cells = Cells
info-lines = Lines
info-players = Players
info-move = A move
analyze-heading = The moves of { $player }:
analyze-best-heading = The best moves of { $player } (--json lists them all):
perft-usage = perft needs a GAME or --load FILE, then a DEPTH that is a whole number, as in: nmoku perft connect4 8
perft-partial = at least { $nodes } (stopped early)
simulate-games = games
simulate-share = {"  "}share
simulate-interval = 95% interval
simulate-range = { $low } to { $high }
simulate-summary = { $games } random games of { $game }, { $plies } moves on average, in { $seconds } s ({ $speed } a second)

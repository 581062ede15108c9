file-failed = { $path }: { $cause }

## Outside engines

engine-bad-command = the command of '{ $seat }' is empty or has an unclosed quote
engine-not-gomoku = the Gomocup protocol describes only five in a row for two on a flat board, not { $game }; use ugi:COMMAND
engine-cannot-start = cannot start '{ $seat }': { $cause }
engine-not-ready = '{ $seat }' did not get ready to play: { $cause }
forfeit-crash = it crashed ({ $text })
forfeit-time = it ran out of time (no answer in { $seconds } s, margin included)
forfeit-flood = it flooded its output
forfeit-illegal-move = it played the illegal move '{ $text }'
forfeit-refusal = it refused ({ $text })

## Matches

match-seat-count = this game needs { $wanted } seats, one --seat for each player, but has { $found }
match-human = a human cannot be a seat in a match; use nmoku play
match-sprt-players = --sprt is for games of two players
match-opening-too-long = an opening must have fewer moves than the board's { $cells } cells
match-no-openings = the list of openings is empty
match-opening-over = opening { $number } is a finished game
match-opening-rule = { $opening } needs two players, and an opening with no more stones than its first seat places
journal-format = { $path }: a match is saved as JSON records, one a line; choose a name such as games.jsonl
journal-busy = { $path } is in use by another match
journal-foreign = { $path }, line { $line }: this is no game of a match, so the file was left as it is; choose another --out
journal-too-new = { $path }, line { $line }: this was written by a newer version of nmoku
journal-other-match = { $path }, line { $line }: this game is from a match with another game, seats, times, clock, openings or seed; repeat that command to resume it, or choose another --out

in-file = { $path }: { $cause }
at-line = line { $number }: { $cause }

## Files

file-unreadable = cannot read { $path }: { $cause }
file-unwritable = cannot write { $path }: { $cause }
file-not-found = no such file or folder
file-forbidden = permission denied
file-is-folder = it is a folder
file-other-cause = { $text }

## Records

record-empty = the record is empty
record-too-large = the record is too large: the limit is { $mib } MiB
record-not-nmoku = this is not an nmoku record, which is a JSON object with "format": "nmoku"; other formats need the ending .psq or .sgf
record-bad-json = the record is not valid JSON: { $cause }
record-too-new = the record has version { $found }, and this nmoku reads version { $known }; a newer nmoku can open it
record-missing-key = the record has no "{ $name }"
record-bad-key = the record's "{ $name }" cannot be { $text }
record-too-many-moves = the record has { $found } moves, but the board has { $cells } cells
record-off-board = '{ $text }' is not a point of the board
record-cannot-hold = a .{ $ending } file cannot hold the game { $game }; save it as .json
record-other-game = the record is of the game { $found }, not { $wanted }
record-stated-rules = the rules are { $text }: { $cause }
record-unknown-rules = the rules { $text } are unknown; to read the moves anyway, name a GAME, as in: nmoku show gomoku --load FILE
record-rules-replaced = the rules { $text } are unknown, so the game that was named stands in their place
record-other-result = the stated result is left out, since the moves do not give it
record-ends-on-foul = the last move is left out, and its player forfeits: { $cause }
record-past-foul = the game goes on after a forbidden move: { $cause }
record-no-such-game = there is no game { $number }: the file holds { $games }
record-not-landing = with gravity, the stone cannot come to rest there
gomocup-other-rule = nmoku does not play Gomocup's rule { $number }
variation-detached = a variation needs a move, and must branch from its parent line
variations-too-many = there are too many variations: the limits are { $moves } moves and a depth of { $depth }
variations-dropped = the variations are left out, since they are damaged or past the limits
variations-cut = some variations are cut short, where they pass, set up stones, break the rules or go past the limits
psq-bad-header = a .psq file must begin like 'Piskvorky 20x20, 11:11, 0'
psq-bad-line = line { $number }: '{ $text }' stands among the moves but is not x,y,milliseconds
psq-no-setup = a .psq file cannot hold a set-up board; save it as .json or .sgf
sgf-broken = this is not SGF, or it is damaged or cut short
sgf-other-game = GM[{ $text }] is another game; Gomoku is GM[4]
sgf-needs-game = GM[{ $text }] is not Gomoku's GM[4]; if it is n-in-a-row all the same, name its GAME, as in: nmoku show gomoku --load FILE
sgf-wrong-player = PL[{ $text }] names a player whose turn it cannot be with these stones
sgf-bad-size = SZ[{ $text }] is not a size from 1 to 52
sgf-late-setup = stones are set up after the first move
sgf-pass = a player passes, which the rules do not allow
sgf-out-of-turn = a player moves out of turn

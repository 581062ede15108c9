seat-unknown = '{ $text }' is not a seat; choose human, random, level1 to level8, ugi:COMMAND or gomocup:COMMAND
seat-needs-command = { $protocol }: must be followed by the command that starts the engine
seat-count = the game has { $wanted } players and needs a seat for each, not { $found }
seat-no-such-player = the game has no player { $player }
clock-unknown = '{ $text }' is not a clock; give a player's seconds and the seconds that each turn adds, such as 300+3 or 5m+3
clock-no-time = a clock must start with more than 0 seconds
clock-too-long = a clock's base and its increment may each be at most { $hours } hours
opening-unknown = '{ $text }' is not an opening rule; choose swap or swap2
opening-players = { $opening } is for two players, and this game has { $players }
opening-too-late = in { $opening } a side is chosen after { $most ->
        [one] 1 stone
       *[other] { $most } stones
    }, and this board has { $found }
opening-choices = the choices of side are not those of a game of { $opening }
choice-unknown = '{ $text }' is not a choice; choose player1, player2 or place-two
choice-due = a side must be chosen before the next move
choice-not-open = '{ $text }' cannot be chosen at this point
record-key-dropped = the record's "{ $name }" makes no sense for its game, and is left out

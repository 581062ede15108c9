seat-unknown = '{ $text }' is not a seat; choose human, random, level1 to level8, ugi:COMMAND or gomocup:COMMAND
seat-needs-command = { $protocol }: must be followed by the command that starts the engine
seat-count = the game has { $wanted } players and needs a seat for each, not { $found }
seat-no-such-player = the game has no player { $player }

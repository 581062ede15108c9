solve-other-game = the position is from the game { $found }, but this solver is for { $wanted }

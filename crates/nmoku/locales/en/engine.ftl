engine-other-game = the position is of { $found }, but the engine plays { $wanted }

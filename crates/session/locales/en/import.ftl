import-needs-game = this does not say which game it is from: name a GAME too, such as connect4
import-other-game = this is from the game { $found }, not { $wanted }
import-empty-link = the link holds no position: it needs pos=, or game= and moves=
import-board-size = a list of { $found } cells is not a flat board of the game { $game }
import-bad-step = step { $number } of the episode does not follow from the one before it

import-needs-game = this does not say which game it is from: name a GAME too, such as connect4
import-other-game = this is from the game { $found }, not { $wanted }
import-empty-link = the link holds no position: it needs pos=, or game= and moves=
import-board-size = a list of { $found } cells is not a flat board of the game { $game }
import-bad-step = step { $number } of the episode does not follow from the one before it
import-no-such-game = there is no game { $number }: the file holds { $games }
import-lib-broken = this is not a RenLib library, or it is damaged or cut short
import-lib-too-new = this library is from a RenLib whose format is newer than 3.4
import-rif-broken = this is not a RenjuNet database, or it is damaged or cut short: { $cause }
import-rif-bad-move = move { $number }: '{ $text }' is not a point from a1 to o15
import-offsets-not-flat = this is a Piskvork opening list, which needs a flat board without gravity, not { $game }
import-offsets-broken = an opening is offsets from the centre, such as 0,0, 1,0, -1,3
import-offset-off-board = the offset { $text } from the centre is off the board
import-bad-episode = this is not an episode of Kaggle's ConnectX: { $cause }
import-bad-uci-row = a row of the UCI data set is 42 of b, x and o, and then win, draw or loss
import-rounded-moves = a spreadsheet has rounded these moves as one number; format their column as text

play-title = { $name }: { $rules }
play-seat = { $player }: { $seat }
play-how = Type { $form }, or help.
play-prompt = { $player }, your move:
play-prompt-stones = { $player }, your move ({ $stones } to place):
play-prompt-place = { $player }, place an { $stone } ({ $stones } to place):
play-prompt-choice = { $player }, your choice:
play-choose-number = a side is to be chosen: type a number from 1 to { $last }
play-clocks = Time left: { $clocks }
play-placed = Move { $number }: { $player } places an { $stone } at { $action }
play-moved = Move { $number }: { $player } plays { $action }
play-undone = Took back { $moves ->
        [0] the choice.
        [one] 1 move.
       *[other] { $moves } moves.
    }
play-redone = Replayed { $moves ->
        [0] the choice.
        [one] 1 move.
       *[other] { $moves } moves.
    }
play-no-undo = there is no move to take back
play-no-redo = there is no move to replay
play-saved = Saved to { $path }
play-save-needs-file = name a file, as in: save game.json
play-would-lose-parts = the file was not read just as it is written, so saving over it would change it; choose another --save
play-would-lose-games = saving to the same file would lose its other games or its format; give --save another name
play-unsaved = The game is not saved. Its moves were: { $moves }
play-forfeit = { $player } forfeits: { $reason }
play-no-move = it gave no move
play-conditions-unsaved = note: this file will hold the moves, but not the clock or the opening; a .json file holds those too
play-engine-unseated = note: player { $player } was an outside engine and is now human; give --seat to start it again
play-help =
    A move is { $form }. The commands are:
      undo       take back your last turn
      redo       play it again
      hint       ask the computer for a move
      save FILE  write the game as .json, .psq or .sgf
      resign     give up
      quit       leave

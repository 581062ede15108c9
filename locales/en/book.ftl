book-wrong-game = a book needs a game with gravity, two axes, two players and at most 9 columns
book-bad-line = { $path }: line { $line } is not from a book for { $game }
book-unusable = cannot read or write { $path }: { $cause }
book-busy = { $path } is in use by another nmoku book
book-progress = { $count } positions; the last: { $line }
book-complete = The book is complete, with { $count } positions.
book-stopped = Stopped with { $count } positions. Run the command again to go on.
bench-total = Total: { $work }

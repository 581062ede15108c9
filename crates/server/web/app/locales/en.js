/** @type {(count: number, one: string, many?: string) => string} */
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @typedef {(value: string) => string} OfText */
/** @typedef {(value: number) => string} OfNumber */
/** @typedef {(first: string, second: string) => string} OfTexts */
/** @typedef {(first: number, second: number) => string} OfNumbers */

export const english = {
  // Frame
  play: "Play",
  analysis: "Analysis",
  games: "Games",
  darkTheme: "Switch to the dark theme",
  lightTheme: "Switch to the light theme",
  reconnecting: "Reconnecting…",
  lostRequest: "The connection broke before the server answered.",
  trouble: "That didn’t open",
  noSuchPage: "There is no such page.",
  backToStart: "Back to the start",
  cancel: "Cancel",
  listSeparator: ", ",

  // Gallery
  tagline: "n in a row, in any dimension",
  heroTitle: ["Four in a row,", "in every direction."],
  heroLead:
    "From a single line to four dimensions and beyond. Play the computer or a friend, then see where the game was won.",
  playAgainst: "Play against",
  opponents: { computer: "Computer", friend: "Friend by link", here: "Same screen" },
  /** @type {OfText} */
  playGame: (name) => `Play ${name}`,
  chooseGame: "Choose a game",
  presets: {
    line: "Line",
    tictactoe: "Tic-tac-toe",
    connect4: "Connect Four",
    score4: "Score Four",
    qubic: "Qubic",
    gomoku: "Gomoku",
  },
  gallery: {
    score4: ["Score Four", "Beads on pegs, 76 ways to win."],
    connect4: ["Connect Four", "The classic, with falling discs."],
    qubic: ["Qubic", "The cube, with nothing falling."],
    gomoku: ["Gomoku", "Five stones in a row on a Go board."],
    tictactoe: ["Tic-tac-toe", "Where everyone starts."],
    fourAxes: ["Tesseract", "A square of squares, in 4D."],
    threePlayers: ["Three’s a Crowd", "A wider rack and one more rival."],
    line: ["Line", "One dimension is all you get."],
  },
  /** @type {(axes: number, size: string) => string} */
  customGame: (axes, size) => (axes === 1 ? `Line of ${size}` : size),
  /** @type {OfNumber} */
  inARow: (k) => `${k} in a row`,
  /** @type {OfNumber} */
  exactlyInARow: (k) => `exactly ${k} in a row`,
  /** @type {OfNumber} */
  playerCount: (count) => `${count} players`,
  withGravity: "gravity",
  withWrap: "wraps",
  withMisere: "a line loses",

  // Builder
  buildGame: "Build a game",
  boardAndRules: "Board and rules",
  boardSize: "Board size",
  /** @type {OfText} */
  side: (axis) => `Side ${axis}`,
  wrap: "wrap",
  /** @type {OfText} */
  wrapAxis: (axis) => `Lines wrap around ${axis}`,
  addAxis: "Add a dimension",
  removeAxis: "Remove a dimension",
  lineLength: "In a row",
  players: "Players",
  switches: {
    gravity: ["Gravity", "Stones fall along the last side."],
    exact: ["Exact", "A longer row does not count."],
    misere: ["Misère", "Whoever makes a line loses."],
  },
  gameString: "Game",
  /** @type {OfNumbers} */
  boardCounts: (cells, lines) => `${counted(cells, "cell")} · ${counted(lines, "line")}`,
  /** @type {OfNumber} */
  startsAfter: (count) => `starts after ${counted(count, "move")}`,
  seats: "Seats",
  seatKinds: { human: "At this screen", computer: "Computer", open: "Invited friend" },
  /** @type {OfNumber} */
  nameOf: (player) => `Name of player ${player}`,
  /** @type {OfNumber} */
  levelOf: (player) => `Level of player ${player}`,
  level: "Level",
  levelNames: ["Beginner", "Easy", "Casual", "Steady", "Sharp", "Strong", "Expert", "Full strength"],
  /** @type {(level: number, name: string) => string} */
  levelOption: (level, name) => `Level ${level} · ${name}`,
  yourName: "Your name",
  linkComesNext: "You’ll get a link to send.",
  startGame: "Start the game",

  // Board
  /** @type {OfText} */
  boardOf: (name) => `${name} board`,
  boardKeys: "Arrow keys move and Enter plays. Page Up and Page Down change the layer.",
  solidView: "The board in 3D. Arrow keys turn it. The grid that follows holds the same cells.",
  resetView: "Turn the board back",
  dragToTurn: "Drag to turn the board",
  /** @type {OfNumber} */
  layer: (number) => `Layer ${number}`,
  /** @type {OfText} */
  axisInView: (axis) => `Part of ${axis} in view`,
  /** @type {(move: string, count: number) => string} */
  linesThrough: (move, count) => `${move} lies on ${counted(count, "line")}`,
  /** @type {OfText} */
  tapAgain: (move) => `Tap again to play ${move}`,
  emptyCell: "empty",
  lastMove: "last move",
  inWinningLine: "in the line",
  /** @type {OfText} */
  threatBy: (name) => `${name} would make a line`,

  // Game
  /** @type {OfNumber} */
  player: (number) => `Player ${number}`,
  computer: "Computer",
  /** @type {OfNumber} */
  levelTag: (level) => `level ${level}`,
  openSeat: "Open seat",
  you: "you",
  away: "away",
  winnerTag: "winner",
  resignedTag: "resigned",
  yourTurn: "Your turn",
  /** @type {OfText} */
  toMove: (name) => `${name} to move`,
  waitingForFriend: "Waiting for a friend",
  thinking: "Thinking",
  /** @type {OfText} */
  wins: (name) => `${name} wins`,
  draw: "Draw",
  abandoned: "No winner",
  boardFull: "The board is full.",
  wonMisere: "The other player made a line.",
  /** @type {OfNumber} */
  wonAfter: (count) => `After ${counted(count, "move")}`,
  /** @type {OfText} */
  resigned: (name) => `${name} resigned.`,
  /** @type {OfNumber} */
  moveNumber: (number) => `Move ${number}`,
  /** @type {OfTexts} */
  played: (name, move) => `${name} played ${move}`,
  /** @type {OfTexts} */
  landedAt: (played, cell) => `${played}, landing at ${cell}`,
  undo: "Undo",
  takenBack: "Moves were taken back.",
  resign: "Resign",
  confirmResign: "Resign this game?",
  confirmResignAll: "Resign? That ends the game for everyone, with no winner.",
  rematch: "Rematch",
  lookingBack: "You are looking at an earlier position.",
  backToGame: "Back to the game",

  // Friends
  invite: "Send this link to a friend. Once the seats are taken, others can watch.",
  invitationLink: "Invitation link",
  localOnly: "It opens only on this computer. For others, run nmoku serve --host 0.0.0.0",
  copy: "Copy",
  seatWaiting: "There is a seat for you in this game.",
  takeSeat: "Take the seat",
  /** @type {OfText} */
  joined: (name) => `${name} joined.`,
  youAreWatching: "You are watching",
  /** @type {OfNumber} */
  watching: (count) => `${count} watching`,
  takeback: "Takeback",
  /** @type {OfText} */
  asksTakeback: (name) => `${name} asks to take back a move.`,
  /** @type {OfText} */
  takebackWaits: (names) => `Waiting for ${names} to allow the takeback.`,
  takebackEnded: "No move was taken back.",
  allow: "Allow",
  decline: "Decline",
  rematchReady: "A rematch is ready.",
  joinRematch: "Go to the rematch",
  watchRematch: "Watch the rematch",
  analysisOff: "Hints and analysis come back when the game ends.",

  // Moves and values
  moves: "Moves",
  noMovesYet: "No moves yet",
  /** @type {OfNumber} */
  moveCount: (count) => counted(count, "move"),
  typeMove: "Type a move",
  firstMove: "Go to the start",
  previousMove: "Step back",
  nextMove: "Step forward",
  latestMove: "Go to the end",
  /** @type {OfText} */
  orMove: (move) => `or ${move}`,
  hints: "Hints",
  values: "Values",
  threats: "Threats",
  moveValues: "Values of the moves",
  best: "best",
  /** @type {OfNumber} */
  winsIn: (plies) => `wins in ${plies}`,
  /** @type {OfNumber} */
  losesIn: (plies) => `loses in ${plies}`,
  provenWin: "wins",
  provenLoss: "loses",
  provenDraw: "draws",
  noForcedWin: "no forced win",
  /** @type {OfText} */
  estimated: (estimate) => `estimate ${estimate}`,
  winLetter: "W",
  lossLetter: "L",
  searching: "Searching deeper",
  allProven: "Every outcome is proven.",
  someEstimated: "Estimates run from −99 to +99, and may be wrong.",

  // Analysis
  analyse: "Analyse",
  /** @type {OfNumbers} */
  analysisAt: (ply, length) =>
    length === 0 ? "Analysis · play for both sides" : `Analysis · move ${ply} of ${length}`,
  review: "Review",
  reviewGame: "Review the game",
  reviewLine: "Review this line",
  /** @type {OfNumbers} */
  reviewing: (done, count) => `${done} of ${counted(count, "move")}`,
  chartLabel: "The value of the game after each move. Paler bars are estimates.",
  /** @type {OfNumber} */
  mistakeCount: (count) => (count === 0 ? "No mistakes found" : counted(count, "mistake")),
  /** @type {(number: number, move: string) => string} */
  numberedMove: (number, move) => `Move ${number}: ${move}`,
  mistake: "Mistake",
  likelyMistake: "Likely mistake",
  tryAgain: "Try again",
  /** @type {OfNumber} */
  tryMoveAgain: (number) => `Try again: move ${number}`,
  /** @type {OfText} */
  findBetter: (move) => `${move} was played here. Find a better move.`,
  checking: "Checking that move…",
  /** @type {OfTexts} */
  goodMove: (move, value) => `Well found: ${move} (${value}).`,
  /** @type {OfTexts} */
  stillMistake: (move, value) => `There is a better move than ${move} (${value}).`,
  showAnswer: "Show answer",

  // Records
  shareAndSave: "Share and save",
  openAndShare: "Open, share and save",
  copyLink: "Copy link",
  linkCopied: "Link copied",
  /** @type {OfText} */
  saveAs: (format) => `Save ${format}`,
  openRecord: "Open a file",
  /** @type {OfNumber} */
  firstOfGames: (count) => `The file holds ${count} games. This is the first.`,
  showPosition: "Show",
  playFromHere: "Play from here",

  // Past games
  yourGames: "Your games",
  gamesLead: "Every game that you started or joined in this browser.",
  recentGames: "Your recent games",
  allGames: "See all",
  noGamesYet: "Nothing here yet.",
  remove: "Remove",
  /** @type {OfText} */
  removeGame: (name) => `Remove this game of ${name}`,
  confirmRemove: "Remove this game from your list? It is deleted unless a friend still has it.",
};

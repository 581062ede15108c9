# A flag's help is COMMAND-flag-NAME or else flag-NAME, and a positional argument's likewise, with its field's name.

about-nmoku = 何次元でも遊べる n目並べの対局と求解。コマンドを省くと対局を始めます。
examples =
    ゲーム:
    {"  "}名前（line, tictactoe, connect4, score4, qubic, gomoku, renju, caro, connect6、
    {"  "}五目並べ、立体四目並べ など）か、盤の大きさ（12, 7x6, 4x4x4, 3^4）を書きます。
    {"  "}続けて、次のオプションをカンマでつなげられます。
    {"  "}k=N, gravity, players=N, wrap, exact, misere, renju, caro, stones=N
    {""}
    例:
    {"  "}nmoku play 立体四目並べ
    {"  "}nmoku play 9x7,gravity,players=3 --seat human --seat human --seat level3
    {"  "}nmoku solve connect4 4453
    {"  "}nmoku simulate 3^4 --games 1000000

## Shared

about-help = ヘルプを表示する
argument-subcommand = ヘルプを表示するコマンド
argument-game = ゲーム名か盤の大きさとオプション。例: connect4, 4x4x4, 9x7,gravity,players=3
argument-moves = これまでの手。例: 4 4 5, 445, 2,3 1,1, h8, リンク, board:x../.o./...
flag-help = ヘルプを表示する
flag-version = バージョンを表示する
flag-ascii = ASCII 文字だけで画面を描く
flag-lang = 表示する言語 [既定: ロケールの言語]
flag-time = 1局面または1手にかける秒数
flag-nodes = 探索するノード数の上限。 1スレッドでシードを決めれば結果が再現する
flag-threads = 探索のスレッド数 [既定: すべてのコア]
flag-memory = 探索の表の大きさの上限 [既定: ゲームに応じて1024まで]
flag-seed = 乱数を再現できるようにする
flag-only = この手だけを調べる。例: "3 4 5", "h8 i9"
flag-exclude = この手を除く
flag-clock = 持ち時間と1回ごとの加算（秒）。 例: 300+3, 5m+3。 時間切れは負け
flag-opening = 2人用の開局規定。 swap（仮先が1個置き、仮後が先後を選ぶ） か swap2
flag-zero-based = 座標を0から数える。 棋譜と JSON は1から
flag-notation = 手の書き方。 numbers（8,8）か letters（h8）
flag-load = 棋譜（.json .psq .sgf .rif .lib）を読む。 棋譜にないルールは GAME で補う
flag-game = 複数の対局があるファイルの何番目を読むか（1から）
flag-file = 1行に1局面のファイルを読む。 - は標準入力
flag-scored = 各行の最後の数をスコアとして読む
flag-json = JSON で出力する
flag-book = この定跡または証明を信頼して使う。 複数指定できる
flag-checkpoint = 探索をこのファイルに保存する。 すでにあれば続きから再開する
flag-level = 強さ（1〜8）
flag-weak = 勝ち・引き分け・負けだけを読み切る（速い）
flag-no-book = 定跡に答えがあっても探索する
flag-no-shortcuts = 定跡や、ペアリング・偶奇などの論法を使わない （遅いが検算になる）

## Commands

about-play = 対局する（ゲームを省くと重力四目並べ）
play-flag-seat = 対局者を手番順に。 human, random, level1〜level8, ugi:COMMAND, gomocup:COMMAND [既定: human, level4]
play-flag-level = --seat で指定していないコンピューターの強さ（1〜8）
play-flag-save = 対局をこの棋譜（.json .psq .sgf）に保存し続ける
play-flag-plain = 全画面にせず、盤を出力して1行ずつ手を読む

about-serve = ブラウザー版を起動する
serve-flag-host = 待ち受けるアドレス。 0.0.0.0 ならほかの端末からも使える
serve-flag-port = 待ち受けるポート。 0 なら空いているポート
serve-flag-data = 対局を保存するフォルダー [既定: ユーザーのデータフォルダーの nmoku]
serve-flag-open = ブラウザーで開く
serve-flag-public-url = 利用者が使うアドレス（ホスト名やプロキシの場合）。 例: https://games.example.org

about-show = 局面を表示する
about-info = ゲームの説明を表示する

about-solve = 局面を読み切る
solve-flag-player = この対局者（1から）にとっての値を求める [既定: 手番の対局者]
solve-flag-line = 最善手と、終局までの最善の手順も示す
solve-flag-fresh = 局面ごとに探索の表を空にする

about-analyze = すべての手を解析する（--time や --nodes で読み切れない手は推定）
analyze-flag-line = それぞれの手に続く手順も示す
analyze-flag-top = 良い順にこの数の手だけを示す

about-sweep = 一群のゲームの初期局面を読み切って表にする
sweep-argument-families = 数を範囲で書けるゲーム。例: 4..7x4..6,gravity, 3..4^2..4,k=3..4
sweep-flag-vary = このオプション（gravity, wrap, misere など）の有無を両方調べる
sweep-flag-max-cells = マスの数がこれより多い盤を除く
sweep-flag-skip-transposed = 5x4 と 4x5 のように軸の順だけが違う盤は1つにする
sweep-flag-out = 結果をこの CSV に保存し、足りないものだけを解く

about-prove = 局面の勝敗の証明をファイルに書く（あれば続きから）
prove-flag-out = 書き出す、または続きを作る証明のファイル
prove-flag-estimate = 証明の手間を標本から見積もる。 何も書かない
prove-flag-paths = --estimate で調べる経路の数
prove-flag-leaf-nodes = このノード数以下で解ける局面は探索に任せる
prove-flag-parts = 先の局面について完成した証明を取り込む
prove-flag-fresh = 末端の局面のノード数を空の表から数える。 証明は大きく、定跡としては速くなる

about-verify = 証明を検証する（戦略をたどり、末端の局面を解き直す）
verify-argument-file = nmoku prove で作ったファイル
verify-flag-sample = 無作為に選んだこの数の末端の局面だけを解く

about-best = コンピューターの手を示す
best-flag-level = 強さ（1〜8）。 レベル8は --time がなければ2秒考える
best-flag-line = 予想される手順も示す

about-review = 対局を振り返り、勝負の分かれ目と理由を示す
review-argument-file = 棋譜（.json .psq .sgf .rif .lib）。 MOVES や --load の前ではゲーム名。 既定では1手に0.5秒かける
review-argument-moves = 対局の手。例: 4 4 5, 445, 2,3 1,1, h8, リンク
review-flag-load = FILE と同じ。 棋譜にないルールは GAME で補える

about-puzzles = 最短の勝ち方が1つだけの詰め問題を作る
puzzles-flag-count = 作る問題の数
puzzles-flag-plies = 勝つまでの手数（全員の手を数える） [既定: 勝つ側の2〜6回の手番]

about-match = エンジン同士を対戦させて強さを測る
match-flag-seat = 対局者を1人ずつ。 random, level1〜level8, ugi:COMMAND, gomocup:COMMAND
match-flag-games = 対局数 [既定: 1人あたり50。 --sprt では100000まで]
match-flag-seat-time = ある対局者（1から）だけの1手の秒数
match-flag-margin = 外部エンジンが反則負けになるまでの超過秒数
match-flag-engine-threads = 各エンジンのスレッド数
match-flag-opening-plies = 各ラウンドの初めにランダムに打つ手数 [既定: 1人あたり数手]
match-flag-balanced = エンジンが互角と判断した局面から始める。 手数は --opening-plies
match-flag-openings = 1行に1局面のファイルから開始局面を取る
match-flag-sprt = 1人目の強さの差が ELO0 か ELO1 かを判定できたら止める
match-flag-out = 終わった対局をこのファイルに追記する。 同じ対戦の記録があれば再開する
match-flag-log = 外部エンジンとのやり取りをこのファイルに追記する

about-engine = 標準入出力で UGI または Gomocup のエンジンとして動く
engine-argument-game = 管理プログラムが指定するまでのゲーム

about-simulate = ランダムな対局を繰り返して勝率を数える
simulate-flag-games = 対局数

about-perft = 決まった長さの手順や、手数ごとの異なる局面を数える
perft-argument-words = ゲーム、数える手数、それまでの手
perft-flag-distinct = DEPTH までの手数ごとに、異なる局面を数える

about-bench = 決まった量の探索を実行する（探索を変えたときだけノード数が変わる）

about-book = 重力のある平面のゲームの序盤のスコアを定跡に書く（あれば続きから）
book-argument-game = 重力あり、2次元、2人用で、9列までのゲーム
book-flag-out = 書き出す、または続きを作る定跡のファイル
book-flag-plies = 石がこの数までの局面をすべて含める
book-flag-costly = さらに、このノード数以上かかった局面の次の手も含める

about-completions = シェルの補完スクリプトを出力する
completions-argument-shell = 対象のシェル: bash, zsh, fish, powershell, elvish

about-man = man ページを出力する
man-flag-out = nmoku.1, nmoku-play.1 などをこのフォルダーに書く

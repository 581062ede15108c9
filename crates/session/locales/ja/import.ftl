import-needs-game = どのゲームのものか分かりません。connect4 のようにゲーム（GAME）も指定してください
import-other-game = これは { $found } のもので、{ $wanted } のものではありません
import-empty-link = このリンクには局面が含まれていません。pos=、または game= と moves= が必要です
import-board-size = { $found }マスのリストは、ゲーム { $game } の平面の盤になりません
import-bad-step = エピソードのステップ { $number } が、直前のステップとつながりません
import-no-such-game = { $number }局目はありません。このファイルにあるのは{ $games }局です
import-lib-broken = RenLib のライブラリではないか、壊れているか、途中で切れています
import-lib-too-new = このライブラリの形式は、対応している RenLib 3.4 より新しいものです
import-rif-broken = RenjuNet のデータベースではないか、壊れているか、途中で切れています: { $cause }
import-rif-bad-move = { $number }手目: 「{ $text }」は a1 から o15 までの点ではありません
import-offsets-not-flat = Piskvork の開局リストには重力のない平面の盤が必要で、{ $game } では使えません
import-offsets-broken = 開局は「0,0, 1,0, -1,3」のように、中央からのずれで書きます
import-offset-off-board = 中央からのずれ { $text } は盤の外です
import-bad-episode = Kaggle ConnectX のエピソードとして読めません: { $cause }
import-bad-uci-row = UCI データセットの行は、b・x・o を42個並べた後に win・draw・loss のどれかを書きます
import-rounded-moves = 表計算ソフトが手順を1つの数として丸めています。列の書式を文字列にしてください

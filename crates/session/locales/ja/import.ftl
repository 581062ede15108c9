import-needs-game = どのゲームのものか分かりません。connect4 のようにゲーム（GAME）も指定してください
import-other-game = これは { $found } のもので、{ $wanted } のものではありません
import-empty-link = このリンクには局面が含まれていません。pos=、または game= と moves= が必要です
import-board-size = { $found }マスのリストは、ゲーム { $game } の平面の盤になりません
import-bad-step = エピソードのステップ { $number } が、直前のステップとつながりません

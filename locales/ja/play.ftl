play-title = { $name }: { $rules }
play-seat = { $player }: { $seat }
play-how = { $form }を入力してください。help で操作の一覧が出ます。
play-prompt = { $player }の番です:
play-prompt-stones = { $player }の番です（あと{ $stones }個）:
play-prompt-place = { $player }が { $stone } を置く番です（あと{ $stones }個）:
play-prompt-choice = { $player }が番号を選んでください:
play-choose-number = 先手か後手を選ぶ場面です。1〜{ $last } の番号を入力してください
play-clocks = 残り時間: { $clocks }
play-placed = { $number }手目: { $player }が { $stone } を { $action } に置きました
play-moved = { $number }手目: { $player }が { $action } に打ちました
play-undone = { $moves ->
        [0] 選択を取り消しました。
       *[other] { $moves }手戻しました。
    }
play-redone = { $moves ->
        [0] 取り消した選択を元に戻しました。
       *[other] { $moves }手進めました。
    }
play-no-undo = 戻せる手がありません
play-no-redo = 進められる手がありません
play-saved = { $path } に保存しました
play-save-needs-file = save game.json のようにファイル名を指定してください
play-would-lose-parts = このファイルは書かれたとおりには読み込めなかったため、上書きすると内容が変わります。--save に別のファイルを指定してください
play-would-lose-games = 同じファイルに保存すると、ほかの対局や元の形式が失われます。--save には別の名前を指定してください
play-unsaved = 対局を保存できませんでした。手順: { $moves }
play-forfeit = { $player }の反則負け: { $reason }
play-no-move = 手を返しませんでした
play-conditions-unsaved = 注意: この形式では着手は保存されますが、持ち時間と開局ルールは保存されません。.json なら保存できます
play-engine-unseated = 注意: プレイヤー{ $player }は外部エンジンでしたが、人間に替えました。起動するには --seat で指定してください
play-help =
    手は{ $form }で入力します。コマンドは次のとおりです。
      undo       自分の手を戻す（待った）
      redo       戻した手を進める
      hint       コンピューターのおすすめを見る（ヒント）
      save FILE  .json、.psq、.sgf のどれかで保存する（保存）
      resign     負けを認める（投了）
      quit       やめる（終了）

seat-unknown = 「{ $text }」という対局者は指定できません。human、random、level1〜level8、ugi:コマンド、gomocup:コマンド から選んでください
seat-needs-command = { $protocol }: のあとにエンジンを起動するコマンドを書いてください
seat-count = { $wanted }人で遊ぶゲームですが、対局者が{ $found }人指定されています
seat-no-such-player = このゲームにプレイヤー{ $player }はいません

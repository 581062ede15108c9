batch-too-large = バッチが大きすぎます。このゲームの上限は { $limit } 局です

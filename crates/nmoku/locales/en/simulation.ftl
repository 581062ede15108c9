batch-too-large = the batch is too large: the limit for this game is { $limit } games

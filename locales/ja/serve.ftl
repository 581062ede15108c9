serve-shared = 友達は { $url } から参加できます

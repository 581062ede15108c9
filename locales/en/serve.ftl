serve-shared = friends can join at { $url }

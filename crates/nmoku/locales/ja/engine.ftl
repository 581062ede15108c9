engine-other-game = この局面は { $found } のものですが、エンジンは { $wanted } 用です

solve-other-game = この局面は { $found } のものですが、ソルバーは { $wanted } 用です

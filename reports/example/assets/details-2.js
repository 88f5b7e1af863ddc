DETAILS[2] = {"326":{"pictures":[{"role":"result","file":"bb34b6c1c51d0266.jpg","origin":[0,0]}]},"327":{"pictures":[{"role":"result","file":"bb34b6c1c51d0266.jpg","origin":[0,0]}]}};

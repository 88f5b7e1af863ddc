DETAILS[1] = {"704":{"pictures":[{"role":"result","file":"bb34b6c1c51d0266.jpg","origin":[0,0]}]},"705":{"pictures":[{"role":"result","file":"bb34b6c1c51d0266.jpg","origin":[0,0]}]}};

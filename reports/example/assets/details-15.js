DETAILS[15] = {"674":{"pictures":[{"role":"result","file":"5d04c0cd23c717ae.jpg","origin":[0,0]}]},"675":{"pictures":[{"role":"result","file":"5d04c0cd23c717ae.jpg","origin":[0,0]}]}};

DETAILS[17] = {"465":{"pictures":[{"role":"result","file":"5d04c0cd23c717ae.jpg","origin":[0,0]}]},"466":{"pictures":[{"role":"result","file":"5d04c0cd23c717ae.jpg","origin":[0,0]}]}};

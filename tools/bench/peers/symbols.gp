\\ The games of symbols.exa in PARI/GP. value() solves x = reward + Px over all reachable states.
value(moves, start, reward) = {
  my(states = List([start]), numbers = Map(), rows = List());
  mapput(numbers, start, 1);
  while(#rows < #states,
    listput(rows, moves(states[#rows + 1]));
    foreach(rows[#rows], move,
      if(!mapisdefined(numbers, move[2]),
        listput(states, move[2]); mapput(numbers, move[2], #states))));
  my(a = matid(#states));
  for(i = 1, #states, foreach(rows[i], move, a[i, mapget(numbers, move[2])] -= move[1]));
  matsolve(a, vectorv(#states, i, reward(states[i])))[1];
}

sent(n, m, s) = {
  my([c, k, t] = s);
  if(c > n || k > m, [],
     t == 0, [[p, [c, k, 1]], [1 - p, [c, k, 7]]],
     t == 6, [[q, [c + 1, 0, 0]], [1 - q, [c, k, 7]]],
     [[1, if(t == 12, [c, k + 1, 0], [c, k, t + 1])]]);
}
failure(n, m) = value(s -> sent(n, m, s), [1, 0, 0], s -> s[2] > m);

ruin(n) = value(k -> if(k % n, [[p, k + 1], [1 - p, k - 1]], []), 1, k -> k % n != 0);

inside(n, s) = vecmin(s) > 0 && vecmax(s) < n;
steps(s) = [[p/2, s + [1, 0]], [(1 - p)/2, s - [1, 0]], [1/4, s + [0, 1]], [1/4, s - [0, 1]]];
square(n) = value(s -> if(inside(n, s), steps(s), []), [1, 1], s -> inside(n, s));

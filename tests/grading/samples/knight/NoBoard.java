package edu.example.hw1;

import java.util.Random;

// No board, nothing public, the opening move made in advance, and a forced move after a draw.
class Game {
    Random dice;

    Game(Random dice) { this.dice = dice; }

    char selectPlayerTwoMove() { return "drb".charAt(dice.nextInt(100) % 3); }

    int play() {
        int a = 1;
        int b = 1;
        for (;;) {
            char c = selectPlayerTwoMove();
            if (a == 7) c = 'r';
            if (b == 7) c = 'b';
            if (c == 'd') { a++; b++; } else if (c == 'r') b++; else a++;
            if (a + b == 14) return 2;
            if (c == 'd') { a++; b++; } else if (c == 'r') b++; else a++;
            if (a + b == 14) return 1;
        }
    }
}

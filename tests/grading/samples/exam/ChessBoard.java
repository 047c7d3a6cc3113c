import java.util.*;

// An answer to the exam alone: it has no accessor, and assumes ChessPiece and the constants.
public class ChessBoard {
    private ChessPiece[][] squares;
    private int turn;
    private boolean[] mayCastle;
    private ChessPiece moved, taken;
    private int fromRow;
    private char fromColumn;

    public ChessBoard() {
        setUp();
    }

    private void setUp() {
        squares = new ChessPiece[8][8];
        turn = WHITE;
        mayCastle = new boolean[] {true, true};
        int[] back = {CASTLE, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, CASTLE};
        for (char c = 'a'; c <= 'h'; c++) {
            add(new ChessPiece(back[c - 'a'], WHITE, 1, c));
            add(new ChessPiece(PAWN, WHITE, 2, c));
            add(new ChessPiece(PAWN, BLACK, 7, c));
            add(new ChessPiece(back[c - 'a'], BLACK, 8, c));
        }
    }

    private void add(ChessPiece p) { squares[8 - p.getRow()][p.getColumn() - 'a'] = p; }
    private void remove(ChessPiece p) { squares[8 - p.getRow()][p.getColumn() - 'a'] = null; }
    private ChessPiece at(int square) { return squares[7 - square / 8][square % 8]; }

    private static int square(int row, char column) { return (row - 1) * 8 + column - 'a'; }
    private int side() { return turn == WHITE ? 0 : 1; }

    private void shift(ChessPiece p, int row, char column) {
        remove(p);
        p.makeMove(row, column);
        add(p);
    }

    private void apply(ChessPiece p, int row, char column) {
        moved = p;
        fromRow = p.getRow();
        fromColumn = p.getColumn();
        taken = at(square(row, column));
        if (taken != null) remove(taken);
        shift(p, row, column);
    }

    private void undo() {
        shift(moved, fromRow, fromColumn);
        if (taken != null) add(taken);
    }

    private ChessPiece king() {
        for (int s = turn == WHITE ? 0 : 63; ; s += turn == WHITE ? 1 : -1) {
            ChessPiece p = at(s);
            if (p != null && p.getType() == KING && p.getColour() == turn) return p;
        }
    }

    private boolean attacked() {
        ChessPiece king = king();
        for (int s = 0; s < 64; s++) {
            ChessPiece p = at(s);
            if (p != null && p.getColour() != turn && p.canMakeMove(king.getRow(), king.getColumn(), this)) return true;
        }
        return false;
    }

    private boolean castles(ChessPiece p, int row, char column) {
        if (p.getType() != KING || !mayCastle[side()] || row != p.getRow() || Math.abs(column - 'e') != 2) return false;
        ChessPiece rook = at(square(row, column == 'g' ? 'h' : 'a'));
        char beside = column == 'g' ? 'f' : 'd';
        return rook != null && rook.getType() == CASTLE && rook.getColour() == turn
                && at(square(row, beside)) == null && rook.canMakeMove(row, beside, this);
    }

    private boolean isPossible(ChessPiece p, int row, char column) {
        if (p == null || p.getColour() != turn || !(castles(p, row, column) || p.canMakeMove(row, column, this))) return false;
        apply(p, row, column);
        boolean safe = !attacked();
        undo();
        return safe;
    }

    public boolean move(int r1, char c1, int r2, char c2) {
        ChessPiece p = at(square(r1, c1));
        if (!isPossible(p, r2, c2)) return false;
        if (p.getType() == KING && Math.abs(c2 - c1) == 2) shift(at(square(r2, c2 == 'g' ? 'h' : 'a')), r2, c2 == 'g' ? 'f' : 'd');
        apply(p, r2, c2);
        if (p.getType() == KING) mayCastle[side()] = false;
        if (p.getType() == PAWN && (r2 == 1 || r2 == 8)) {
            remove(p);
            add(new ChessPiece(QUEEN, turn, r2, c2));
        }
        turn = turn == WHITE ? BLACK : WHITE;
        if (attacked()) {
            king().inCheck();
            mayCastle[side()] = false;
        }
        return true;
    }

    private boolean stuck() {
        for (int s = 0; s < 64; s++) {
            if (at(s) == null || at(s).getColour() != turn) continue;
            for (int to = 0; to < 64; to++) if (isPossible(at(s), to / 8 + 1, (char) ('a' + to % 8))) return false;
        }
        return true;
    }

    public String result() { return !attacked() || !stuck() ? "Play on" : turn == WHITE ? "Black wins" : "White wins"; }
}

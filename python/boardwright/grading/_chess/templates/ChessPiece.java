/** A chess piece. It knows how its own kind moves, and nothing of turns, check or special moves. */
public class ${ChessPiece} {
    public static final int BLACK = 0, WHITE = 1;
    public static final int KING = 2, QUEEN = 3, BISHOP = 4, KNIGHT = 5, CASTLE = 6, PAWN = 7;

    private final int pieceType;
    private final int colour;
    private int row;
    private char column;
    private boolean hasBeenInCheck;

    public ${ChessPiece}(int pieceType, int colour, int row, char column) {
        this.pieceType = pieceType;
        this.colour = colour;
        this.row = row;
        this.column = column;
    }

    public int getPieceType() { return pieceType; }
    public int getColour() { return colour; }
    public int getRow() { return row; }
    public char getColumn() { return column; }

    /** Whether this piece can go to that square, which must be empty or hold a piece to capture. */
    public boolean canMakeMove(int newRow, char newColumn, ${ChessBoard} board) {
        if (newRow < 1 || newRow > 8 || newColumn < 'a' || newColumn > 'h') return false;
        ${ChessPiece} target = board.getPiece(newRow, newColumn);
        if (target != null && target.colour == colour) return false;

        int up = newRow - row, right = newColumn - column;
        int rows = Math.abs(up), columns = Math.abs(right);
        boolean straight = rows == 0 || columns == 0, diagonal = rows == columns;
        switch (pieceType) {
            case KING: return Math.max(rows, columns) == 1;
            case KNIGHT: return rows * columns == 2;
            case CASTLE: return straight && isClear(up, right, board);
            case BISHOP: return diagonal && isClear(up, right, board);
            case QUEEN: return (straight || diagonal) && isClear(up, right, board);
            default:
                int forward = colour == WHITE ? up : -up;
                if (target != null) return forward == 1 && columns == 1;
                boolean atHome = row == (colour == WHITE ? 2 : 7);
                return columns == 0 && (forward == 1 || (forward == 2 && atHome && isClear(up, 0, board)));
        }
    }

    /** Tells the piece that it now stands there. The column is a letter, as everywhere else. */
    public void makeMove(int toRow, int toColumn) {
        row = toRow;
        column = (char) toColumn;
    }

    /** Tells a king that it is in check. It never forgets. */
    public void inCheck() {
        hasBeenInCheck = true;
    }

    /** Whether inCheck has ever been called. */
    public boolean hasBeenInCheck() {
        return hasBeenInCheck;
    }

    private boolean isClear(int up, int right, ${ChessBoard} board) {
        for (int step = 1; step < Math.max(Math.abs(up), Math.abs(right)); step++) {
            char between = (char) (column + step * Integer.signum(right));
            if (board.getPiece(row + step * Integer.signum(up), between) != null) return false;
        }
        return true;
    }
}

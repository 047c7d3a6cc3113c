import boardwright.Spy;

/**
 * The piece that the exam gives the student. It knows its own pattern, and nothing of check.
 * The exam names no getter or field, so it has the usual ones.
 */
public class ChessPiece implements exam.ExamConstants {
    /** The exam leaves open whether a king's pattern includes castling. The grader tries both. */
    private static boolean castles;

    // Taken from the first pawns, as a board may count rows from 0, or have White at the top.
    private static Integer whitePawns, blackPawns;
    /** What makeMove's int column is for column a. */
    private static Integer firstColumn;
    private static long moves;

    public int pieceType, type, colour, color, row;
    public char column, col;

    /** When it was made or last moved, counted in moves of any piece and in calls by the grader. */
    long arrival, arrivalCall;
    /** Set for a captured piece that the board still lists. */
    boolean gone;

    private final int homeRow;
    private final char homeColumn;
    private int knownType;
    private char askedColumn;
    private boolean hasLeft, checked;

    public ChessPiece(int pieceType, int colour, int row, char column) {
        this.pieceType = type = knownType = pieceType;
        this.colour = color = colour;
        this.row = homeRow = row;
        this.column = col = homeColumn = column;
        arrival = ++moves;
        arrivalCall = Spy.calls();
        if (pieceType == PAWN && colour == WHITE && whitePawns == null) whitePawns = row;
        if (pieceType == PAWN && colour == BLACK && blackPawns == null) blackPawns = row;
    }

    public boolean canMakeMove(int newRow, char newColumn, ChessBoard board) {
        int up = newRow - row, right = Character.toLowerCase(newColumn) - Character.toLowerCase(column);
        if (!isPiece() || !onBoard(row, column) || !onBoard(newRow, newColumn) || up == 0 && right == 0) return false;
        int rows = Math.abs(up), columns = Math.abs(right), kind = getPieceType();
        boolean straight = rows * columns == 0, diagonal = rows == columns;
        boolean fits = kind == KNIGHT ? rows * columns == 2
                : kind == KING ? Math.max(rows, columns) == 1 || rows == 0 && columns == 2
                : kind == PAWN ? up * forward() == 1 && columns <= 1 || up * forward() == 2 && columns == 0 && row == pawnRow()
                : kind == CASTLE ? straight : kind == BISHOP ? diagonal : straight || diagonal;
        if (!fits) return false;
        ChessPiece target = on(board, newRow, newColumn);
        if (target != null && target.colour == colour) return false;
        if (kind == PAWN && straight != (target == null)) return false;
        boolean possible = kind == KING && columns == 2 ? mayCastle(board, right > 0 ? 'h' : 'a')
                : kind == KNIGHT || isClear(board, up, right);
        if (possible) askedColumn = newColumn;
        return possible;
    }

    public void makeMove(int toRow, int toColumn) {
        // A move that is taken back within one call was only a trial.
        hasLeft |= arrivalCall != Spy.calls() && hasMoved();
        arrival = ++moves;
        arrivalCall = Spy.calls();
        row = toRow;
        column = col = toColumn >= 'A' || !onBoard(toRow, homeColumn) ? (char) toColumn : letter(toColumn);
    }

    public void inCheck() {
        checked = true;
    }

    public int getPieceType() {
        // A promotion may write either field.
        return pieceType = type = knownType = type != knownType ? type : pieceType;
    }

    public int getType() { return getPieceType(); }
    public int getColour() { return colour; }
    public int getColor() { return colour; }
    public int getRow() { return row; }
    public char getColumn() { return column; }
    public char getCol() { return column; }
    public boolean hasMoved() { return hasLeft || row != homeRow || column != homeColumn; }
    public boolean hasBeenInCheck() { return checked; }

    static void allowCastling() {
        castles = true;
    }

    /** The piece on a square of the student's board. */
    static ChessPiece on(ChessBoard board, int row, char column) {
        return onBoard(row, column) ? PieceFinder.find(board, row, Character.toLowerCase(column)) : null;
    }

    static int firstRow() {
        if (whitePawns == null || blackPawns == null) throw Spy.unsure("the grader's ChessPiece saw no pawns of each colour being made");
        return Math.min(whitePawns, blackPawns) - 1;
    }

    /** False for an object that a board makes to stand for an empty square. */
    boolean isPiece() {
        int kind = getPieceType();
        return kind == KING || kind == QUEEN || kind == BISHOP || kind == KNIGHT || kind == CASTLE || kind == PAWN;
    }

    boolean standsOn(int row, char column) {
        return this.row == row && Character.toLowerCase(this.column) == column;
    }

    private static boolean onBoard(int row, char column) {
        char letter = Character.toLowerCase(column);
        return firstRow() <= row && row < firstRow() + 8 && 'a' <= letter && letter <= 'h';
    }

    private int pawnRow() {
        return colour == WHITE ? whitePawns : blackPawns;
    }

    private int forward() {
        return pawnRow() == firstRow() + 1 ? 1 : -1;
    }

    private boolean isClear(ChessBoard board, int up, int right) {
        for (int step = 1; step < Math.max(Math.abs(up), Math.abs(right)); step++) {
            char between = (char) (column + step * Integer.signum(right));
            if (on(board, row + step * Integer.signum(up), between) != null) return false;
        }
        return true;
    }

    private boolean mayCastle(ChessBoard board, char corner) {
        if (!castles || checked || hasMoved() || !standsOn(pawnRow() - forward(), 'e')) return false;
        ChessPiece rook = on(board, row, corner);
        return rook != null && rook.getPieceType() == CASTLE && rook.colour == colour && isClear(board, 0, corner - 'e');
    }

    /** The column that a number stands for. The first move shows whether they count from 0 or 1. */
    private char letter(int number) {
        if (firstColumn == null && askedColumn != 0) firstColumn = number - (Character.toLowerCase(askedColumn) - 'a');
        if (firstColumn == null || firstColumn < 0 || firstColumn > 1) {
            throw Spy.unsure("the grader's ChessPiece cannot tell which column makeMove's " + number + " is");
        }
        return (char) ((Character.isUpperCase(homeColumn) ? 'A' : 'a') + number - firstColumn);
    }
}

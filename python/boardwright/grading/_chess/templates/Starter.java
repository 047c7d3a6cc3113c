/** A game of chess between two people. README.md says what to write. */
public class ${ChessBoard} {
    public static final int NOBODY = -1;
    private static final int BLACK = ${ChessPiece}.BLACK, WHITE = ${ChessPiece}.WHITE;
    private static final int KING = ${ChessPiece}.KING, QUEEN = ${ChessPiece}.QUEEN, BISHOP = ${ChessPiece}.BISHOP;
    private static final int KNIGHT = ${ChessPiece}.KNIGHT, CASTLE = ${ChessPiece}.CASTLE, PAWN = ${ChessPiece}.PAWN;

    private ${ChessPiece}[][] squares = new ${ChessPiece}[8][8];

    public ${ChessBoard}() {
        ${reset}();
    }

    /** The piece on a square, or null if it is empty or off the board. The given classes call this. */
    public ${ChessPiece} getPiece(int row, char column) {
        if (row < 1 || row > 8 || column < 'a' || column > 'h') return null;
        return squares[row - 1][column - 'a'];
    }

    /** Sets up a new game. */
    public void ${reset}() {
        // TODO
    }

    /** Plays the move if the rules allow it, and says whether they do. */
#if promotion
    public boolean ${make_move}(int fromRow, char fromColumn, int toRow, char toColumn, int promotion) {
#else
    public boolean ${make_move}(int fromRow, char fromColumn, int toRow, char toColumn) {
#end
        return false; // TODO
    }

    /** Whether the player whose turn it is has been checkmated. */
    public boolean ${is_checkmate}() {
        return false; // TODO
    }

    /** WHITE or BLACK after a checkmate, and else NOBODY. */
    public int ${winner}() {
        return NOBODY; // TODO
    }

    // TODO: the private methods ${is_possible} and ${undo}.
}

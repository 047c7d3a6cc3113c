/** A game of chess between two people. */
public class ${ChessBoard} {
    public static final int NOBODY = -1;
    private static final int BLACK = ${ChessPiece}.BLACK, WHITE = ${ChessPiece}.WHITE;
    private static final int KING = ${ChessPiece}.KING, QUEEN = ${ChessPiece}.QUEEN, BISHOP = ${ChessPiece}.BISHOP;
    private static final int KNIGHT = ${ChessPiece}.KNIGHT, CASTLE = ${ChessPiece}.CASTLE, PAWN = ${ChessPiece}.PAWN;

    private ${ChessPiece}[][] squares;
    private int turn;
#if castling
    /** The squares that a move has started from or ended on. A piece on any other has never moved. */
    private boolean[][] touched;
#end
#if en passant
    /** The pawn that has just moved two rows, or null. */
    private ${ChessPiece} passingPawn;
#end

    // What is needed to take back the last move.
    private ${ChessPiece} lastMoved, lastCaptured;
    private int lastRow;
    private char lastColumn;

    public ${ChessBoard}() {
        ${reset}();
    }

    /** The piece on a square, or null if it is empty or off the board. */
    public ${ChessPiece} getPiece(int row, char column) {
        if (row < 1 || row > 8 || column < 'a' || column > 'h') return null;
        return squares[row - 1][column - 'a'];
    }

    /** Sets up a new game. */
    public void ${reset}() {
        squares = new ${ChessPiece}[8][8];
        turn = WHITE;
#if castling
        touched = new boolean[8][8];
#end
#if en passant
        passingPawn = null;
#end
        int[] backRow = {CASTLE, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, CASTLE};
        for (char column = 'a'; column <= 'h'; column++) {
            putDown(new ${ChessPiece}(backRow[column - 'a'], WHITE, 1, column));
            putDown(new ${ChessPiece}(PAWN, WHITE, 2, column));
            putDown(new ${ChessPiece}(PAWN, BLACK, 7, column));
            putDown(new ${ChessPiece}(backRow[column - 'a'], BLACK, 8, column));
        }
    }

    /** Plays the move if the rules allow it, and says whether they do. */
#if promotion
    public boolean ${make_move}(int fromRow, char fromColumn, int toRow, char toColumn, int promotion) {
#else
    public boolean ${make_move}(int fromRow, char fromColumn, int toRow, char toColumn) {
#end
        ${ChessPiece} piece = getPiece(fromRow, fromColumn);
        if (!${is_possible}(piece, toRow, toColumn)) return false;
#if promotion
        boolean promotes = piece.getPieceType() == PAWN && (toRow == 1 || toRow == 8);
        if (promotes && promotion != QUEEN && promotion != CASTLE && promotion != BISHOP && promotion != KNIGHT) {
            return false;
        }
#end

#if castling
        if (isCastling(piece, toRow, toColumn)) {
            shift(getPiece(toRow, toColumn == 'g' ? 'h' : 'a'), toRow, toColumn == 'g' ? 'f' : 'd');
        }
        touched[fromRow - 1][fromColumn - 'a'] = true;
        touched[toRow - 1][toColumn - 'a'] = true;
#end
        carryOut(piece, toRow, toColumn);
#if promotion
        if (promotes) putDown(new ${ChessPiece}(promotion, turn, toRow, toColumn));
#end
#if en passant
        passingPawn = piece.getPieceType() == PAWN && Math.abs(toRow - fromRow) == 2 ? piece : null;
#end
        turn = opponent();
        if (isKingAttacked()) findKing().inCheck();
        return true;
    }

    /** Whether the player whose turn it is has been checkmated. */
    public boolean ${is_checkmate}() {
        if (!isKingAttacked()) return false;
        for (${ChessPiece} piece : piecesOf(turn)) {
            for (int row = 1; row <= 8; row++) {
                for (char column = 'a'; column <= 'h'; column++) {
                    if (${is_possible}(piece, row, column)) return false;
                }
            }
        }
        return true;
    }

    /** WHITE or BLACK after a checkmate, and else NOBODY. */
    public int ${winner}() {
        return ${is_checkmate}() ? opponent() : NOBODY;
    }

    /** Tries the move, to see whether it leaves the king in check, and takes it back. */
    private boolean ${is_possible}(${ChessPiece} piece, int row, char column) {
        if (piece == null || piece.getColour() != turn) return false;
        boolean fits = piece.canMakeMove(row, column, this);
#if castling
        fits = fits || isCastling(piece, row, column);
#end
#if en passant
        fits = fits || isEnPassant(piece, row, column);
#end
        if (!fits) return false;
        carryOut(piece, row, column);
        boolean safe = !isKingAttacked();
        ${undo}();
        return safe;
    }
#if castling

    /** Whether the move castles as the rules allow, apart from the safety of the square it ends on. */
    private boolean isCastling(${ChessPiece} king, int row, char column) {
        if (king.getPieceType() != KING || king.getColumn() != 'e' || row != king.getRow()) return false;
        if ((column != 'c' && column != 'g') || touched[row - 1]['e' - 'a']) return false;
        char corner = column == 'g' ? 'h' : 'a', crossed = column == 'g' ? 'f' : 'd';
        ${ChessPiece} castle = getPiece(row, corner);
        if (castle == null || castle.getPieceType() != CASTLE || castle.getColour() != turn) return false;
        if (getPiece(row, crossed) != null || !castle.canMakeMove(row, crossed, this)) return false;
#if exam
        return !king.hasBeenInCheck();
#else
        return !touched[row - 1][corner - 'a'] && !isKingAttacked() && ${is_possible}(king, row, crossed);
#end
    }
#end
#if en passant

    private boolean isEnPassant(${ChessPiece} pawn, int row, char column) {
        return pawn.getPieceType() == PAWN && passingPawn != null
                && passingPawn.getRow() == pawn.getRow() && passingPawn.getColumn() == column
                && Math.abs(column - pawn.getColumn()) == 1 && row == pawn.getRow() + (turn == WHITE ? 1 : -1);
    }
#end

    /** Moves the piece, removes what it captures, and remembers both. */
    private void carryOut(${ChessPiece} piece, int row, char column) {
        lastMoved = piece;
        lastRow = piece.getRow();
        lastColumn = piece.getColumn();
#if en passant
        lastCaptured = isEnPassant(piece, row, column) ? passingPawn : getPiece(row, column);
#else
        lastCaptured = getPiece(row, column);
#end
        if (lastCaptured != null) pickUp(lastCaptured);
        shift(piece, row, column);
    }

    /** Takes back what carryOut did last. */
    private void ${undo}() {
        shift(lastMoved, lastRow, lastColumn);
        if (lastCaptured != null) putDown(lastCaptured);
    }

    /** Whether the player whose turn it is is in check. */
    private boolean isKingAttacked() {
        ${ChessPiece} king = findKing();
        for (${ChessPiece} piece : piecesOf(opponent())) {
            if (piece.canMakeMove(king.getRow(), king.getColumn(), this)) return true;
        }
        return false;
    }

    private ${ChessPiece} findKing() {
        for (${ChessPiece} piece : piecesOf(turn)) {
            if (piece.getPieceType() == KING) return piece;
        }
        throw new IllegalStateException("a king is never captured");
    }

    private java.util.List<${ChessPiece}> piecesOf(int colour) {
        java.util.List<${ChessPiece}> pieces = new java.util.ArrayList<>();
        for (${ChessPiece}[] row : squares) {
            for (${ChessPiece} piece : row) {
                if (piece != null && piece.getColour() == colour) pieces.add(piece);
            }
        }
        return pieces;
    }

    private int opponent() {
        return turn == WHITE ? BLACK : WHITE;
    }

    private void shift(${ChessPiece} piece, int row, char column) {
        pickUp(piece);
        piece.makeMove(row, column);
        putDown(piece);
    }

    private void pickUp(${ChessPiece} piece) {
        squares[piece.getRow() - 1][piece.getColumn() - 'a'] = null;
    }

    private void putDown(${ChessPiece} piece) {
        squares[piece.getRow() - 1][piece.getColumn() - 'a'] = piece;
    }
}

import java.util.ArrayList;
import java.util.List;

// The exam's rules, with a list of pieces, int constants, and rows and columns as on a board.
class ChessPiece {
    static final int WHITE = 1, BLACK = 2;
    static final int PAWN = 1, KNIGHT = 2, BISHOP = 3, CASTLE = 4, QUEEN = 5, KING = 6;

    int type, colour, row;
    char column;
    boolean hasMoved, hasBeenInCheck;

    ChessPiece(int type, int colour, int row, char column) {
        this.type = type;
        this.colour = colour;
        this.row = row;
        this.column = column;
    }

    ChessPiece copy() {
        ChessPiece copy = new ChessPiece(type, colour, row, column);
        copy.hasMoved = hasMoved;
        copy.hasBeenInCheck = hasBeenInCheck;
        return copy;
    }

    boolean canMakeMove(int toRow, char toColumn, ChessBoard board) {
        ChessPiece target = board.pieceAt(toRow, toColumn);
        if (target != null && target.colour == colour) return false;
        int up = toRow - row, right = toColumn - column;
        int rows = Math.abs(up), columns = Math.abs(right);
        if (type == KNIGHT) return rows * columns == 2;
        if (type == KING) return Math.max(rows, columns) == 1;
        boolean straight = rows * columns == 0, diagonal = rows == columns;
        if (!straight && !diagonal) return false;
        for (int i = 1; i < Math.max(rows, columns); i++) {
            char between = (char) (column + i * Integer.signum(right));
            if (board.pieceAt(row + i * Integer.signum(up), between) != null) return false;
        }
        if (type != PAWN) return type == QUEEN || (type == CASTLE ? straight : diagonal);
        int forward = colour == WHITE ? up : -up;
        if (target != null) return forward == 1 && columns == 1;
        return columns == 0 && (forward == 1 || (forward == 2 && !hasMoved));
    }
}

public class ChessBoard {
    private List<ChessPiece> pieces, before;
    private int turn;

    public ChessBoard() {
        reset();
    }

    public void reset() {
        pieces = new ArrayList<>();
        turn = ChessPiece.WHITE;
        int[] back = {4, 2, 3, 5, 6, 3, 2, 4};
        for (char c = 'a'; c <= 'h'; c++) {
            pieces.add(new ChessPiece(back[c - 'a'], ChessPiece.WHITE, 1, c));
            pieces.add(new ChessPiece(ChessPiece.PAWN, ChessPiece.WHITE, 2, c));
            pieces.add(new ChessPiece(ChessPiece.PAWN, ChessPiece.BLACK, 7, c));
            pieces.add(new ChessPiece(back[c - 'a'], ChessPiece.BLACK, 8, c));
        }
    }

    ChessPiece pieceAt(int row, char column) {
        for (ChessPiece p : pieces) if (p.row == row && p.column == column) return p;
        return null;
    }

    private ChessPiece king(int colour) {
        for (ChessPiece p : pieces) if (p.type == ChessPiece.KING && p.colour == colour) return p;
        return null;
    }

    private boolean inCheck(int colour) {
        ChessPiece king = king(colour);
        for (ChessPiece p : pieces) if (p.canMakeMove(king.row, king.column, this)) return true;
        return false;
    }

    private ChessPiece castlingRook(ChessPiece king, int row, char column) {
        if (king.type != ChessPiece.KING || row != king.row || Math.abs(column - king.column) != 2) return null;
        if (king.hasMoved || king.hasBeenInCheck) return null;
        ChessPiece rook = pieceAt(row, column == 'g' ? 'h' : 'a');
        if (rook == null || rook.type != ChessPiece.CASTLE || rook.colour != king.colour) return null;
        char beside = column == 'g' ? 'f' : 'd';
        return pieceAt(row, beside) == null && rook.canMakeMove(row, beside, this) ? rook : null;
    }

    private void apply(ChessPiece piece, int row, char column, int promotion) {
        before = new ArrayList<>();
        for (ChessPiece p : pieces) before.add(p.copy());
        ChessPiece rook = castlingRook(piece, row, column);
        if (rook != null) rook.column = column == 'g' ? 'f' : 'd';
        pieces.remove(pieceAt(row, column));
        piece.row = row;
        piece.column = column;
        piece.hasMoved = true;
        if (piece.type == ChessPiece.PAWN && (row == 1 || row == 8)) piece.type = promotion;
    }

    private void undoLastMove() {
        pieces = before;
    }

    private boolean isMovePossible(int fromRow, char fromColumn, int row, char column) {
        ChessPiece piece = pieceAt(fromRow, fromColumn);
        if (piece == null || piece.colour != turn) return false;
        if (row < 1 || row > 8 || column < 'a' || column > 'h') return false;
        if (!piece.canMakeMove(row, column, this) && castlingRook(piece, row, column) == null) return false;
        apply(piece, row, column, ChessPiece.QUEEN);
        boolean safe = !inCheck(turn);
        undoLastMove();
        return safe;
    }

    public boolean makeMove(int fromRow, char fromColumn, int row, char column) {
        return makeMove(fromRow, fromColumn, row, column, ChessPiece.QUEEN);
    }

    public boolean makeMove(int fromRow, char fromColumn, int row, char column, int promotion) {
        if (!isMovePossible(fromRow, fromColumn, row, column)) return false;
        apply(pieceAt(fromRow, fromColumn), row, column, promotion);
        turn = 3 - turn;
        if (inCheck(turn)) king(turn).hasBeenInCheck = true;
        return true;
    }

    public boolean isCheckmate() {
        if (!inCheck(turn)) return false;
        for (int from = 0; from < 64; from++) {
            for (int to = 0; to < 64; to++) {
                if (isMovePossible(from / 8 + 1, (char) ('a' + from % 8), to / 8 + 1, (char) ('a' + to % 8))) return false;
            }
        }
        return true;
    }

    public int getWinner() {
        return isCheckmate() ? 3 - turn : 0;
    }
}

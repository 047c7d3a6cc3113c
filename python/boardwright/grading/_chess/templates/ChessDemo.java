/** Plays a short game on a ${ChessBoard}, and shows what it answers and what it should answer. */
public class ChessDemo {
    private static int mistakes;

    public static void main(String[] args) {
        ${ChessBoard} board = new ${ChessBoard}();
        show(board);
        tryMove(board, "e7", "e5", false); // It is White's turn.
        tryMove(board, "e2", "e4", true);
        tryMove(board, "e7", "e5", true);
        tryMove(board, "d1", "h5", true);
        tryMove(board, "f7", "f6", false); // The king would be in check.
        tryMove(board, "e8", "e7", true);
        expect("checkmate", board.${is_checkmate}(), false);
        tryMove(board, "h5", "e5", true);
        expect("checkmate", board.${is_checkmate}(), true);
        expect("White has won", board.${winner}() == ${ChessPiece}.WHITE, true);
        show(board);

        System.out.println("A new game");
        board.${reset}();
        tryMove(board, "e2", "e4", true);
        System.out.println(mistakes == 0 ? "Every answer was right." : "Wrong answers: " + mistakes);
    }

    private static void tryMove(${ChessBoard} board, String from, String to, boolean isLegal) {
        int fromRow = from.charAt(1) - '0', toRow = to.charAt(1) - '0';
#if promotion
        boolean played = board.${make_move}(fromRow, from.charAt(0), toRow, to.charAt(0), ${ChessPiece}.QUEEN);
#else
        boolean played = board.${make_move}(fromRow, from.charAt(0), toRow, to.charAt(0));
#end
        expect(from + "-" + to + " is played", played, isLegal);
    }

    private static void expect(String what, boolean answer, boolean right) {
        System.out.println(what + ": " + answer + (answer == right ? "" : ", but it should be " + right));
        if (answer != right) mistakes++;
    }

    /** White's pieces are capitals, N is a knight, and R is a castle. */
    private static void show(${ChessBoard} board) {
        for (int row = 8; row >= 1; row--) {
            System.out.print(row);
            for (char column = 'a'; column <= 'h'; column++) {
                ${ChessPiece} piece = board.getPiece(row, column);
                String letters = piece != null && piece.getColour() == ${ChessPiece}.WHITE ? "KQBNRP" : "kqbnrp";
                System.out.print(piece == null ? " ." : " " + letters.charAt(piece.getPieceType() - ${ChessPiece}.KING));
            }
            System.out.println();
        }
        System.out.println("  a b c d e f g h");
    }
}

import boardwright.Spy;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Finds the piece on a square of a student's board, for the ChessPiece that we supply.
 *
 * It tries the board's own getters, then each field as a grid, then the fields as lists of pieces
 * that know their squares. The first way that shows the opening position is kept.
 */
final class PieceFinder {
    // Of 32. The first question may come in the middle of a trial move.
    private static final int ENOUGH_PIECES = 28;
    private static final int MAX_DEPTH = 3;
    private static final String SPARE_COPY = "(?i).*(last|prev|backup|save|undo|hist|copy|before|captur|taken).*";

    private interface View {
        ChessPiece at(Object board, int row, char column) throws ReflectiveOperationException;
    }

    /** Reaches one of the board's fields, or a field of an object in one. */
    private interface Part {
        Object of(Object board) throws ReflectiveOperationException;
    }

    // In a holder that the grader does not rewind, so it is learnt only once.
    private static final AtomicReference<View> VIEW = new AtomicReference<>();

    private PieceFinder() {}

    static ChessPiece find(Object board, int row, char column) {
        try {
            if (VIEW.get() == null) VIEW.set(learn(board));
            ChessPiece piece = VIEW.get().at(board, row, column);
            return piece != null && piece.isPiece() ? piece : null;
        } catch (ReflectiveOperationException failure) {
            if (failure.getCause() instanceof RuntimeException) throw (RuntimeException) failure.getCause();
            if (failure.getCause() instanceof Error) throw (Error) failure.getCause();
            throw Spy.unsure("the grader's ChessPiece cannot read the board: " + failure);
        }
    }

    private static View learn(Object board) throws ReflectiveOperationException {
        List<View> views = getters(board.getClass());
        List<Part> lists = new ArrayList<>();
        for (Part part : parts(whole -> whole, board, 0)) {
            if (collect(part.of(board), new ArrayList<>(), 0).isEmpty()) continue;
            lists.add(part);
            addGrids(part, views);
        }
        views.add((whole, row, column) -> listed(lists, whole, row, column));
        for (View view : views) if (showsOpening(view, board)) return view;
        throw Spy.unsure("the grader's ChessPiece could not find the pieces in the board's fields");
    }

    private static boolean showsOpening(View view, Object board) {
        int missing = 0;
        for (int square = 0; square < 32 && missing <= 32 - ENOUGH_PIECES; square++) {
            int row = ChessPiece.firstRow() + (square < 16 ? square / 8 : square / 8 + 4);
            char column = (char) ('a' + square % 8);
            try {
                ChessPiece piece = view.at(board, row, column);
                if (piece == null || !piece.isPiece() || !piece.standsOn(row, column)) missing++;
            } catch (ReflectiveOperationException wrongWay) {
                return false;
            }
        }
        return missing <= 32 - ENOUGH_PIECES;
    }

    private static List<View> getters(Class<?> type) {
        List<View> views = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            List<Class<?>> takes = List.of(method.getParameterTypes());
            boolean changes = method.getName().matches("(?i)(remove|take|capture|lift|clear|put|set|place|move|promote).*");
            if (method.getReturnType() != ChessPiece.class || changes || !method.trySetAccessible()) continue;
            if (takes.equals(List.of(int.class, char.class))) views.add((board, row, column) -> (ChessPiece) method.invoke(board, row, column));
            if (takes.equals(List.of(char.class, int.class))) views.add((board, row, column) -> (ChessPiece) method.invoke(board, column, row));
        }
        return views;
    }

    /** The containers among an object's fields, but for those named like spare copies. */
    private static List<Part> parts(Part owner, Object board, int depth) throws ReflectiveOperationException {
        List<Part> parts = new ArrayList<>();
        for (Field field : fields(owner.of(board))) {
            Part part = whole -> field.get(owner.of(whole));
            Object value = part.of(board);
            if (value == null || value == board || value instanceof ChessPiece || field.getName().matches(SPARE_COPY)) continue;
            if (items(value) != null) parts.add(part);
            else if (depth < MAX_DEPTH) parts.addAll(parts(part, board, depth + 1));
        }
        return parts;
    }

    private static void addGrids(Part part, List<View> views) {
        // Each is a start and a direction: from 0, from 1, padded, flipped, or the letter itself.
        int[][] ways = {{0, 1}, {1, 1}, {2, 1}, {7, -1}, {8, -1}, {'a', 1}};
        for (int[] rows : ways) {
            for (int[] columns : ways) {
                for (boolean rowFirst : new boolean[] {true, false}) {
                    for (int width : new int[] {0, 8, 9, 10, 16}) {
                        views.add((board, row, column) -> {
                            int r = rows[0] + rows[1] * (row - ChessPiece.firstRow()), c = columns[0] + columns[1] * (column - 'a');
                            int outer = rowFirst ? r : c, inner = rowFirst ? c : r;
                            Object grid = part.of(board);
                            return held(width == 0 ? item(item(grid, outer), inner) : item(grid, outer * width + inner));
                        });
                    }
                }
            }
        }
        for (String between : new String[] {"", ",", " "}) {
            views.add((board, row, column) -> held(item(part.of(board), column + between + row)));
            views.add((board, row, column) -> held(item(part.of(board), row + between + column)));
        }
    }

    /** Of two listed pieces on one square, the one that came later has captured the other. */
    private static ChessPiece listed(List<Part> lists, Object board, int row, char column) throws ReflectiveOperationException {
        List<ChessPiece> pieces = new ArrayList<>();
        for (Part list : lists) collect(list.of(board), pieces, 0);
        ChessPiece[] squares = new ChessPiece[64];
        for (ChessPiece piece : pieces) {
            int r = piece.row - ChessPiece.firstRow(), c = Character.toLowerCase(piece.column) - 'a';
            if (piece.gone || r < 0 || r > 7 || c < 0 || c > 7) continue;
            ChessPiece other = squares[r * 8 + c];
            ChessPiece later = other == null || piece.arrival >= other.arrival ? piece : other;
            if (other != null && other != piece && later.arrivalCall != Spy.calls()) (later == piece ? other : piece).gone = true;
            squares[r * 8 + c] = later;
        }
        return squares[(row - ChessPiece.firstRow()) * 8 + column - 'a'];
    }

    private static List<ChessPiece> collect(Object value, List<ChessPiece> pieces, int depth) throws ReflectiveOperationException {
        Iterable<?> items = depth < MAX_DEPTH ? items(value) : null;
        if (items != null) for (Object item : items) collect(item, pieces, depth + 1);
        else if (held(value) != null) pieces.add(held(value));
        return pieces;
    }

    private static Iterable<?> items(Object value) {
        if (value instanceof Object[]) return Arrays.asList((Object[]) value);
        if (value instanceof Map) return ((Map<?, ?>) value).values();
        return value instanceof Collection ? (Collection<?>) value : null;
    }

    private static Object item(Object container, Object key) {
        if (container instanceof Map) {
            boolean sameType = ((Map<?, ?>) container).keySet().stream().limit(1).allMatch(key.getClass()::isInstance);
            return sameType ? ((Map<?, ?>) container).get(key) : null;
        }
        Object list = container instanceof Object[] ? items(container) : container;
        if (!(list instanceof List && key instanceof Integer)) return null;
        int index = (Integer) key;
        return index < ((List<?>) list).size() ? ((List<?>) list).get(index) : null;
    }

    /** The piece that a cell is, or that it holds in a field. */
    private static ChessPiece held(Object cell) throws ReflectiveOperationException {
        if (cell instanceof Optional) cell = ((Optional<?>) cell).orElse(null);
        if (cell == null || cell instanceof ChessPiece) return (ChessPiece) cell;
        for (Field field : fields(cell)) {
            if (field.getType() == ChessPiece.class || field.getType() == Optional.class) return held(field.get(cell));
        }
        return null;
    }

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> owner = type; owner != null && !owner.getModule().isNamed() && !owner.isEnum(); owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) if (!field.isSynthetic() && field.trySetAccessible()) fields.add(field);
            }
            return fields;
        }
    };

    private static List<Field> fields(Object value) {
        return FIELDS.get(value.getClass());
    }
}

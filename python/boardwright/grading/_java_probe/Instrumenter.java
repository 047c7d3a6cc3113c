package boardwright;

import com.sun.source.tree.*;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Adds calls of {@link Spy} to a source file, so that local variables can be watched, endless
 * loops end and chance is repeatable. No line break is added: line numbers stay the author's.
 */
final class Instrumenter extends TreeScanner<Void, Void> {
    private static final String SPY = "boardwright.Spy.";
    private static final Set<String> REPLACED = Set.of("Thread.sleep", "System.exit", "Math.random");

    private static final class Edit implements Comparable<Edit> {
        final int start;
        final int end;
        final String text;

        Edit(int start, int end, String text) {
            this.start = start;
            this.end = end;
            this.text = text;
        }

        @Override
        public int compareTo(Edit other) {
            return start - other.start;
        }
    }

    private final int file;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final String source;
    private final Set<List<Integer>> rejected;
    private final Set<List<Integer>> skipped;
    private final List<Edit> edits = new ArrayList<>();
    private final Set<Tree> loopHeaders = new HashSet<>();
    private Set<String> locals = new HashSet<>();
    private String method;
    /** The type that a return statement here gives, if it can name a move or a winner. */
    private String returns;

    /** A method with a `rejected` line is left as it is, and its place is added to `skipped`. */
    Instrumenter(int file, CompilationUnitTree unit, SourcePositions positions, String source,
            Set<List<Integer>> rejected, Set<List<Integer>> skipped) {
        this.file = file;
        this.unit = unit;
        this.positions = positions;
        this.source = source;
        this.rejected = rejected;
        this.skipped = skipped;
    }

    String rewrite() {
        scan(unit, null);
        Collections.sort(edits); // Stable, so edits at one place nest as they were made.
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            out.append(source, copied, edit.start).append(edit.text);
            copied = edit.end;
        }
        return out.append(source, copied, source.length()).toString();
    }

    @Override
    public Void visitAnnotation(AnnotationTree tree, Void unused) {
        return null;
    }

    @Override
    public Void visitMethod(MethodTree tree, Void unused) {
        if (tree.getBody() == null || isRejected(tree)) return null;
        String outerMethod = method;
        String outerReturns = returns;
        String type = String.valueOf(tree.getReturnType());
        returns = List.of("char", "Character", "String", "int").contains(type) ? type : null;
        Set<String> outerLocals = locals;
        method = tree.getName().toString();
        locals = new HashSet<>();
        for (VariableTree parameter : tree.getParameters()) {
            locals.add(parameter.getName().toString());
            boolean constructor = tree.getReturnType() == null; // It must begin with super().
            if (!constructor) insert(start(tree.getBody()) + 1, note(parameter.getName()) + ";");
        }
        scan(tree.getBody(), null);
        method = outerMethod;
        returns = outerReturns;
        locals = outerLocals;
        return null;
    }

    private boolean isRejected(MethodTree tree) {
        for (List<Integer> place : rejected) {
            if (place.get(0) == file && line(start(tree)) <= place.get(1) && place.get(1) <= line(end(tree))) {
                skipped.add(List.of(file, line(start(tree))));
                return true;
            }
        }
        return false;
    }

    @Override
    public Void visitLambdaExpression(LambdaExpressionTree tree, Void unused) {
        String outerReturns = returns;
        returns = null;
        super.visitLambdaExpression(tree, null);
        returns = outerReturns;
        return null;
    }

    /** Turns {@code return x;} into {@code {char $r = x; returned("f", $r); return $r;}}. */
    @Override
    public Void visitReturn(ReturnTree tree, Void unused) {
        if (returns == null || tree.getExpression() == null) return super.visitReturn(tree, null);
        edits.add(new Edit(start(tree), start(tree) + "return".length(), "{" + returns + " $r="));
        scan(tree.getExpression(), null);
        insert(end(tree), SPY + "returned(\"" + method + "\",$r);return $r;}");
        return null;
    }

    @Override
    public Void visitVariable(VariableTree tree, Void unused) {
        if (method != null) locals.add(tree.getName().toString());
        return super.visitVariable(tree, null);
    }

    @Override
    public Void visitBlock(BlockTree tree, Void unused) {
        statements(tree.getStatements());
        return null;
    }

    @Override
    public Void visitCase(CaseTree tree, Void unused) {
        if (tree.getStatements() == null) return super.visitCase(tree, null);
        statements(tree.getStatements());
        return null;
    }

    private void statements(List<? extends StatementTree> statements) {
        StringBuilder notes = new StringBuilder();
        for (StatementTree statement : statements) {
            scan(statement, null);
            if (!(statement instanceof VariableTree) || end(statement) < 1) continue;
            VariableTree variable = (VariableTree) statement;
            boolean unnamed = variable.getName().length() == 0 || variable.getName().contentEquals("_");
            if (variable.getInitializer() != null && !unnamed) notes.append(note(variable.getName())).append(';');
            // In "int a = 0, b = 0;" only the last declaration ends the statement.
            if (source.charAt(end(variable) - 1) == ';') {
                insert(end(variable), notes.toString());
                notes.setLength(0);
            }
        }
    }

    @Override
    public Void visitAssignment(AssignmentTree tree, Void unused) {
        return write(tree, tree.getVariable(), tree.getExpression());
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void unused) {
        return write(tree, tree.getVariable(), tree.getExpression());
    }

    @Override
    public Void visitUnary(UnaryTree tree, Void unused) {
        if (!tree.getKind().name().endsWith("CREMENT")) return super.visitUnary(tree, null);
        return write(tree, tree.getExpression(), null);
    }

    /** Turns {@code x++} into {@code keep(x++, note("x", x))}. */
    private Void write(Tree tree, ExpressionTree target, ExpressionTree value) {
        insert(start(tree), SPY + "keep(");
        scan(target, null);
        scan(value, null);
        boolean local = target instanceof IdentifierTree && locals.contains(target.toString());
        insert(end(tree), "," + (local ? note(target.toString()) : SPY + "look()") + ")");
        return null;
    }

    /** A library call such as {@code path.add(square)} changes state with no assignment. */
    @Override
    public Void visitExpressionStatement(ExpressionStatementTree tree, Void unused) {
        boolean mayChangeState = false;
        if (tree.getExpression() instanceof MethodInvocationTree && !loopHeaders.contains(tree)) {
            Tree callee = ((MethodInvocationTree) tree.getExpression()).getMethodSelect();
            mayChangeState = callee instanceof MemberSelectTree
                    && !callee.toString().startsWith("System.out.")
                    && source.charAt(end(tree) - 1) == ';';
        }
        if (mayChangeState) insert(start(tree), "{");
        super.visitExpressionStatement(tree, null);
        if (mayChangeState) insert(end(tree), SPY + "look();}");
        return null;
    }

    @Override
    public Void visitWhileLoop(WhileLoopTree tree, Void unused) {
        scan(tree.getCondition(), null);
        return loopBody(tree.getStatement());
    }

    @Override
    public Void visitDoWhileLoop(DoWhileLoopTree tree, Void unused) {
        loopBody(tree.getStatement());
        return scan(tree.getCondition(), null);
    }

    @Override
    public Void visitForLoop(ForLoopTree tree, Void unused) {
        loopHeaders.addAll(tree.getInitializer());
        loopHeaders.addAll(tree.getUpdate());
        scan(tree.getInitializer(), null);
        scan(tree.getCondition(), null);
        scan(tree.getUpdate(), null);
        return loopBody(tree.getStatement());
    }

    private Void loopBody(StatementTree body) {
        insert(start(body), "{" + SPY + "step();");
        scan(body, null);
        insert(end(body), "}");
        return null;
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
        ExpressionTree callee = tree.getMethodSelect();
        String name = libraryName(callee);
        if (REPLACED.contains(name)) {
            String lineBreaks = source.substring(start(callee), end(callee)).replaceAll(".", "");
            edits.add(new Edit(start(callee), end(callee), SPY + name.substring(name.indexOf('.') + 1) + lineBreaks));
        } else if (name.endsWith(".sleep") && name.matches("(.*\\.)?([A-Z]*SECONDS|MINUTES|currentThread\\(\\))\\.sleep")) {
            // SECONDS.sleep(1) becomes sleep(SECONDS, 1).
            insert(start(callee), SPY + "sleep(");
            int receiverEnd = end(((MemberSelectTree) callee).getExpression());
            int open = source.indexOf('(', end(callee)) + 1;
            edits.add(new Edit(receiverEnd, open, "," + source.substring(receiverEnd, open).replaceAll(".", "")));
        } else {
            return super.visitMethodInvocation(tree, null);
        }
        return scan(tree.getArguments(), null);
    }

    /** The method as "Class.method", whether it is qualified in full or imported. */
    private String libraryName(ExpressionTree callee) {
        String written = callee.toString();
        if (!(callee instanceof IdentifierTree)) return written.replace("java.lang.", "");
        for (ImportTree imported : unit.getImports()) {
            String name = imported.getQualifiedIdentifier().toString().replace("*", written).replace("java.lang.", "");
            if (imported.isStatic() && REPLACED.contains(name) && name.endsWith("." + written) && !declares(written)) return name;
        }
        return written;
    }

    private boolean declares(String name) {
        return Pattern.compile("\\b(void|int|double)\\s+" + name + "\\s*\\(").matcher(source).find();
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void unused) {
        String type = tree.getIdentifier().toString();
        boolean generator = type.equals("Random") || type.equals("java.util.Random");
        if (!generator || tree.getClassBody() != null) return super.visitNewClass(tree, null);
        if (tree.getArguments().isEmpty()) {
            insert(end(tree) - 1, SPY + "freshSeed()");
            return null;
        }
        Tree seed = tree.getArguments().get(0);
        boolean clock = seed.toString().matches("(?s).*\\b(currentTimeMillis|nanoTime|getTime|now)\\(.*");
        insert(start(seed), SPY + (clock ? "freshSeed(" : "fixedSeed("));
        scan(seed, null);
        insert(end(seed), ")");
        return null;
    }

    private String note(CharSequence variable) {
        return SPY + "note(\"" + method + ":" + variable + "\"," + variable + ")";
    }

    private void insert(int at, String text) {
        edits.add(new Edit(at, at, text));
    }

    private int line(int position) {
        return (int) unit.getLineMap().getLineNumber(position);
    }

    private int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }
}

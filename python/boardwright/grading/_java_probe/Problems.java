package boardwright;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.util.*;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.tools.*;

/** Describes javac's errors as data: where each is, and what it found missing. */
final class Problems {
    private static final int MAX_PROBLEMS = 50;

    private Problems() {}

    static List<List<Integer>> places(DiagnosticCollector<JavaFileObject> diagnostics) {
        List<List<Integer>> places = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : errors(diagnostics)) places.add(place(error));
        return places;
    }

    /** The errors of a task that has not run yet, or with no task those collected so far. */
    static List<Object> of(JavacTask task, DiagnosticCollector<JavaFileObject> diagnostics) throws IOException {
        Map<Integer, CompilationUnitTree> units = new HashMap<>();
        if (task != null) {
            task.addTaskListener(new TaskListener() {
                @Override
                public void finished(TaskEvent event) {
                    if (event.getKind() == TaskEvent.Kind.PARSE) units.put(number(event.getSourceFile()), event.getCompilationUnit());
                }
            });
            task.parse();
            if (errors(diagnostics).isEmpty()) task.analyze();
        }
        List<Object> problems = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : errors(diagnostics)) {
            Map<String, Object> problem = Json.object("place", place(error), "message", error.getMessage(Locale.ROOT));
            String code = error.getCode();
            if (code.contains("feature.not.supported") || code.contains("preview") || code.contains("cant.access")) {
                problem.put("lacks", "version");
            } else if (code.matches(".*(doesnt.exist|cant.resolve|cant.apply|report.access|not.def.public|not.visible).*")) {
                CompilationUnitTree unit = units.get(number(error.getSource()));
                if (unit != null) describe(problem, Trees.instance(task), unit, error);
            }
            problems.add(problem);
        }
        return problems;
    }

    /** Adds the name that could not be used: an import, a member of some class, or a bare name. */
    private static void describe(Map<String, Object> problem, Trees trees, CompilationUnitTree unit, Diagnostic<?> error) {
        TreePath path = pathAt(trees, unit, error.getStartPosition(), error.getEndPosition());
        if (path == null) return;
        Tree tree = path.getLeaf();
        for (Tree outer : path) {
            if (outer instanceof ImportTree) {
                problem.putAll(Json.object("lacks", "import", "name", ((ImportTree) outer).getQualifiedIdentifier().toString()));
                return;
            }
        }
        if (tree instanceof MethodInvocationTree) path = new TreePath(path, tree = ((MethodInvocationTree) tree).getMethodSelect());
        if (tree instanceof MemberSelectTree) {
            MemberSelectTree member = (MemberSelectTree) tree;
            String owner = typeName(trees, new TreePath(path, member.getExpression()));
            boolean qualified = error.getCode().endsWith("doesnt.exist") && member.getExpression() instanceof MemberSelectTree
                    && Character.isUpperCase(member.getIdentifier().charAt(0));
            problem.putAll(qualified ? Json.object("lacks", "import", "name", member.toString())
                    : Json.object("lacks", "member", "name", member.getIdentifier().toString(), "owner", owner));
        } else if (tree instanceof NewClassTree) {
            String owner = ((NewClassTree) tree).getIdentifier().toString();
            problem.putAll(Json.object("lacks", "member", "name", owner + "(...)", "owner", owner));
        } else if (tree instanceof IdentifierTree) {
            problem.putAll(Json.object("lacks", "name", "name", tree.toString()));
        }
    }

    private static String typeName(Trees trees, TreePath path) {
        TypeMirror type = trees.getTypeMirror(path);
        return type instanceof DeclaredType ? ((DeclaredType) type).asElement().getSimpleName().toString() : "";
    }

    private static TreePath pathAt(Trees trees, CompilationUnitTree unit, long start, long end) {
        SourcePositions positions = trees.getSourcePositions();
        TreePath[] found = {null};
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree != null && positions.getStartPosition(unit, tree) == start && positions.getEndPosition(unit, tree) == end) {
                    found[0] = new TreePath(getCurrentPath(), tree);
                }
                return super.scan(tree, null);
            }
        }.scan(new TreePath(unit), null);
        return found[0];
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(DiagnosticCollector<JavaFileObject> diagnostics) {
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR && errors.size() < MAX_PROBLEMS) errors.add(found);
        }
        return errors;
    }

    private static List<Integer> place(Diagnostic<? extends JavaFileObject> error) {
        return List.of(number(error.getSource()), (int) error.getLineNumber());
    }

    private static int number(JavaFileObject file) {
        return file == null || !"source".equals(file.toUri().getScheme()) ? -1 : SourceFiles.number(file.toUri().getPath().substring(1));
    }
}

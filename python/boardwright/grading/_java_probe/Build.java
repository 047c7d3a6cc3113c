package boardwright;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.*;

/** Compiles a submission inside this JVM, which saves starting a second one for javac. */
final class Build {
    private static final int MAX_ERRORS = 3;

    /** A source whose file may be named anything, as course sites rename uploads. */
    private static final class Source extends SimpleJavaFileObject {
        final Path path;
        final String text;

        Source(Path path, String text) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null);
    private final List<String> options;
    private DiagnosticCollector<JavaFileObject> diagnostics;

    private Build(Path classes) {
        options = List.of("-d", classes.toString(), "-proc:none", "-nowarn", "-parameters", "-g",
                "-XDstringConcat=inline", "-cp", System.getProperty("java.class.path"));
    }

    /** Answers with the compiler's errors, or with whether the classes are instrumented. */
    static Map<String, Object> compile(List<?> paths, Path classes) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (Object name : paths) {
            Path path = Path.of((String) name);
            sources.add(new Source(path, Files.readString(path)));
        }
        Build build = new Build(Files.createDirectories(classes));
        List<Source> instrumented = build.instrument(sources);
        if (instrumented != null && build.task(instrumented).call()) return Json.object("value", true);
        if (build.task(sources).call()) return Json.object("value", false);
        return Json.object("error", "does not compile:\n" + String.join("\n", build.errors()));
    }

    private List<Source> instrument(List<Source> sources) throws IOException {
        JavacTask task = task(sources);
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        Iterable<? extends CompilationUnitTree> units = task.parse();
        if (!errors().isEmpty()) return null;
        List<Source> rewritten = new ArrayList<>();
        try {
            for (CompilationUnitTree unit : units) {
                Source source = sources.get(rewritten.size());
                rewritten.add(new Source(source.path, Instrumenter.rewrite(unit, positions, source.text)));
            }
        } catch (IndexOutOfBoundsException syntaxWithoutPositions) {
            return null;
        }
        return rewritten;
    }

    private JavacTask task(List<Source> sources) {
        diagnostics = new DiagnosticCollector<>();
        return (JavacTask) compiler.getTask(new StringWriter(), files, diagnostics, options, null, sources);
    }

    private List<String> errors() {
        List<String> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> problem : diagnostics.getDiagnostics()) {
            if (problem.getKind() != Diagnostic.Kind.ERROR || errors.size() == MAX_ERRORS) continue;
            JavaFileObject file = problem.getSource();
            String place = file == null ? "" : Path.of(file.toUri()).getFileName() + ":" + problem.getLineNumber() + ": ";
            errors.add(place + problem.getMessage(Locale.ROOT));
        }
        return errors;
    }
}

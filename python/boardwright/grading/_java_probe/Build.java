package boardwright;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import javax.tools.*;

/** Compiles a submission inside this JVM, where javac stays loaded for the next. */
final class Build implements AutoCloseable {
    // Each try leaves out the methods that javac rejected, and an error can hide a later one.
    private static final int MAX_TRIES = 3;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager standard = compiler.getStandardFileManager(null, Locale.ROOT, null);
    private final List<String> options;
    private final Path classes;
    private final List<String> texts = new ArrayList<>();
    private final List<CompilationUnitTree> units = new ArrayList<>();
    private final Map<String, Integer> fileOfType = new HashMap<>();
    private SourcePositions positions;
    private DiagnosticCollector<JavaFileObject> diagnostics;

    /** The first `given` files are the course's. A type belongs to the first file that declares it. */
    Build(List<Path> paths, int given, Path classes, List<Path> jars) throws IOException {
        this.classes = classes;
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        classPath.add(classes.toString()).add(System.getProperty("java.class.path"));
        for (Path jar : jars) classPath.add(jar.toString());
        options = List.of("-proc:none", "-nowarn", "-parameters", "-g", "-XDstringConcat=inline",
                "-cp", classPath.toString());
        for (Path path : paths) texts.add(Files.readString(path));
        if (parse(given)) parse(given);
    }

    @Override
    public void close() throws IOException {
        standard.close();
    }

    /** Finds each file's types. Says whether a student's copy of a given type was blanked out. */
    private boolean parse(int given) throws IOException {
        SourceFiles files = new SourceFiles(standard, texts, Map.of());
        JavacTask task = task(files, files.all());
        positions = Trees.instance(task).getSourcePositions();
        units.clear();
        task.parse().forEach(units::add);
        boolean blanked = false;
        for (int file = 0; file < units.size(); file++) {
            CompilationUnitTree unit = units.get(file);
            String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            for (Tree type : unit.getTypeDecls()) {
                if (!(type instanceof ClassTree)) continue;
                Integer owner = fileOfType.putIfAbsent(prefix + ((ClassTree) type).getSimpleName(), file);
                if (owner != null && owner < given && file >= given) blanked |= blank(file, type);
            }
        }
        return blanked;
    }

    private boolean blank(int file, Tree type) {
        int start = (int) positions.getStartPosition(units.get(file), type);
        int end = (int) positions.getEndPosition(units.get(file), type);
        if (end < start) return false;
        String text = texts.get(file);
        texts.set(file, text.substring(0, start) + text.substring(start, end).replaceAll(".", " ") + text.substring(end));
        return true;
    }

    /**
     * Compiles these files and whatever javac finds that they need. Answers with its errors, or with
     * the places of the methods that could not be instrumented.
     */
    Map<String, Object> compile(List<?> wanted) throws IOException {
        Set<List<Integer>> rejected = new HashSet<>();
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            Set<List<Integer>> skipped = new LinkedHashSet<>();
            SourceFiles files = new SourceFiles(standard, instrumented(rejected, skipped), fileOfType);
            if (task(files, files.only(wanted)).call()) return save(files, skipped);
            boolean news = rejected.addAll(Problems.places(diagnostics));
            if (tries == 0) {
                SourceFiles plain = new SourceFiles(standard, texts, fileOfType);
                JavacTask task = task(plain, plain.only(wanted));
                List<Object> problems = Problems.of(task, diagnostics);
                if (!problems.isEmpty()) return Mishaps.notCompiled(problems);
            }
            if (!news) break;
        }
        SourceFiles plain = new SourceFiles(standard, texts, fileOfType);
        if (task(plain, plain.only(wanted)).call()) return save(plain, rejected);
        return Mishaps.notCompiled(Problems.of(null, diagnostics));
    }

    private List<String> instrumented(Set<List<Integer>> rejected, Set<List<Integer>> skipped) {
        List<String> rewritten = new ArrayList<>();
        for (int file = 0; file < texts.size(); file++) {
            try {
                rewritten.add(new Instrumenter(file, units.get(file), positions, texts.get(file), rejected, skipped).rewrite());
            } catch (RuntimeException syntaxWithoutPositions) {
                rewritten.add(texts.get(file));
                skipped.add(List.of(file, 1));
            }
        }
        return rewritten;
    }

    private Map<String, Object> save(SourceFiles files, Set<List<Integer>> unwatched) throws IOException {
        files.saveClasses(classes);
        unwatched.removeIf(place -> !files.wasRead(place.get(0)));
        return Json.object("value", new ArrayList<>(unwatched));
    }

    private JavacTask task(SourceFiles files, List<JavaFileObject> sources) {
        diagnostics = new DiagnosticCollector<>();
        return (JavacTask) compiler.getTask(new StringWriter(), files, diagnostics, options, null, sources);
    }
}

package boardwright;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import javax.tools.*;

/**
 * Offers javac the source files as a source path, by the types that they declare, since course
 * sites rename and flatten uploads. Classes are held back until the whole compilation succeeds.
 */
final class SourceFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final List<String> texts;
    private final Map<String, Integer> fileOfType;
    private final Set<Integer> read = new HashSet<>();
    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    /** A file is named by its number, which is how stack traces then give it back. */
    private final class Source extends SimpleJavaFileObject {
        final int number;
        final String type;

        Source(int number, String type) {
            super(URI.create("source:/" + number + ".java"), Kind.SOURCE);
            this.number = number;
            this.type = type;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            read.add(number);
            return texts.get(number);
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }

    SourceFiles(StandardJavaFileManager standard, List<String> texts, Map<String, Integer> fileOfType) {
        super(standard);
        this.texts = texts;
        this.fileOfType = fileOfType;
    }

    /** The number of the file with this name, or -1 if it is not one of these. */
    static int number(String name) {
        if (name == null || !name.endsWith(".java") || !Character.isDigit(name.charAt(0))) return -1;
        return Integer.parseInt(name, 0, name.length() - ".java".length(), 10);
    }

    List<JavaFileObject> all() {
        List<JavaFileObject> sources = new ArrayList<>();
        for (int number = 0; number < texts.size(); number++) sources.add(new Source(number, ""));
        return sources;
    }

    List<JavaFileObject> only(List<?> numbers) {
        List<JavaFileObject> sources = new ArrayList<>();
        for (Object number : numbers) sources.add(new Source(((Long) number).intValue(), ""));
        return sources;
    }

    boolean wasRead(int number) {
        return read.contains(number);
    }

    void saveClasses(Path folder) throws IOException {
        for (Map.Entry<String, ByteArrayOutputStream> compiled : classes.entrySet()) {
            Path path = folder.resolve(compiled.getKey().replace('.', '/') + ".class");
            Files.createDirectories(path.getParent());
            Files.write(path, compiled.getValue().toByteArray());
        }
    }

    @Override
    public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        if (location != StandardLocation.SOURCE_PATH) return super.list(location, packageName, kinds, recurse);
        List<JavaFileObject> sources = new ArrayList<>();
        for (Map.Entry<String, Integer> declared : fileOfType.entrySet()) {
            String type = declared.getKey();
            if (type.substring(0, Math.max(type.lastIndexOf('.'), 0)).equals(packageName)) {
                sources.add(new Source(declared.getValue(), type));
            }
        }
        return sources;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Source ? ((Source) file).type : super.inferBinaryName(location, file);
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof Source ? location == StandardLocation.SOURCE_PATH : super.contains(location, file);
    }

    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
        return a.toUri().equals(b.toUri());
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("class:/" + classes.size() + ".class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                classes.put(name, new ByteArrayOutputStream());
                return classes.get(name);
            }
        };
    }
}

package boardwright;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.*;

/** A submission's loaded classes, and their description for the grader. */
final class Catalogue {
    /** Constructors and methods, by the key that the grader calls them by. */
    final Map<Object, Executable> members = new HashMap<>();

    final List<Field> statics = new ArrayList<>();
    private final Set<String> broken = new HashSet<>();
    private final Path folder;
    private final ClassLoader loader;

    Catalogue(Path folder, List<Path> jars) throws IOException {
        this.folder = folder;
        List<URL> urls = new ArrayList<>(List.of(folder.toUri().toURL()));
        for (Path jar : jars) urls.add(jar.toUri().toURL());
        loader = new URLClassLoader(urls.toArray(new URL[0]));
    }

    /** Loads and describes every class that has been compiled so far. */
    List<Object> load() throws ReflectiveOperationException {
        List<Object> description = new ArrayList<>();
        List<Field> found = new ArrayList<>();
        for (String name : classNames(folder.toFile(), "")) {
            Class<?> type = initialised(name);
            if (type == null || type.isSynthetic() || type.isAnonymousClass()) continue;
            found.addAll(Fields.declared(type, true));
            description.add(describe(type));
        }
        statics.clear();
        statics.addAll(found);
        return description;
    }

    /** The class, or null if an earlier load has reported that it cannot be initialised. */
    private Class<?> initialised(String name) throws ReflectiveOperationException {
        if (broken.contains(name)) return null;
        try {
            return Class.forName(name, true, loader);
        } catch (Error thrown) {
            broken.add(name);
            throw new InvocationTargetException(thrown);
        }
    }

    private static List<String> classNames(File folder, String prefix) {
        List<String> names = new ArrayList<>();
        String[] entries = folder.list();
        Arrays.sort(entries);
        for (String entry : entries) {
            if (entry.endsWith(".class")) names.add(prefix + entry.substring(0, entry.length() - 6));
            else names.addAll(classNames(new File(folder, entry), prefix + entry + "."));
        }
        return names;
    }

    private Map<String, Object> describe(Class<?> type) {
        List<Object> bases = new ArrayList<>();
        // Sorted, because reflection promises no order. An override hides the inherited method.
        Map<String, Executable> methods = new TreeMap<>();
        for (Class<?> owner = type; owner != null && !owner.getModule().isNamed(); owner = owner.getSuperclass()) {
            if (owner != type) bases.add(owner.getSimpleName());
            for (Class<?> face : owner.getInterfaces()) bases.add(face.getSimpleName());
            for (Method method : owner.getDeclaredMethods()) add(methods, method);
        }
        for (Method method : type.getMethods()) {
            if (method.isDefault() && !method.getDeclaringClass().getModule().isNamed()) add(methods, method);
        }
        Map<String, Executable> constructors = new TreeMap<>();
        for (Constructor<?> constructor : type.getDeclaredConstructors()) add(constructors, constructor);
        Map<String, Object> constants = new TreeMap<>();
        for (Field field : Fields.declared(type, true)) {
            Object value = Fields.get(field, null);
            if (Fields.isPlain(value)) constants.put(field.getName(), Values.plain(value));
        }
        return Json.object("name", type.getSimpleName(), "bases", bases,
                "abstract", Modifier.isAbstract(type.getModifiers()), "constants", constants,
                "constructors", describe(constructors), "methods", describe(methods));
    }

    private static void add(Map<String, Executable> found, Executable member) {
        if (!member.isSynthetic() && member.trySetAccessible()) {
            found.putIfAbsent(member.getName() + Arrays.toString(member.getParameterTypes()), member);
        }
    }

    private List<Object> describe(Map<String, Executable> found) {
        List<Object> described = new ArrayList<>();
        for (Executable member : found.values()) {
            List<Object> parameters = new ArrayList<>();
            for (Parameter parameter : member.getParameters()) {
                parameters.add(List.of(parameter.getName(), parameter.getType().getSimpleName(), false));
            }
            int modifiers = member.getModifiers();
            String access = Modifier.isPublic(modifiers) ? "public" : Modifier.isPrivate(modifiers) ? "private"
                    : Modifier.isProtected(modifiers) ? "protected" : "package-private";
            String returns = member instanceof Method ? ((Method) member).getReturnType().getSimpleName() : "";
            described.add(Json.object("key", member.toString(), "name", member.getName(),
                    "parameters", parameters, "returns", returns, "access", access));
            members.put(member.toString(), member);
        }
        return described;
    }
}

package boardwright;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A submission's loaded classes, and their description for the grader. */
final class Catalogue {
    /** Constructors and methods. The grader calls one by its index here. */
    final List<Executable> members = new ArrayList<>();

    final List<Field> statics = new ArrayList<>();
    final List<Object> description = new ArrayList<>();

    Catalogue(Path folder) throws IOException, ClassNotFoundException {
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        List<Class<?>> types = new ArrayList<>();
        for (String name : classNames(folder.toFile(), "")) types.add(Class.forName(name, true, loader));
        for (Class<?> type : types) {
            if (type.isSynthetic() || type.isAnonymousClass()) continue;
            statics.addAll(Fields.declared(type, true));
            description.add(describe(type));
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
        for (Class<?> face : type.getInterfaces()) bases.add(face.getSimpleName());
        // Sorted, because reflection promises no order. An override hides the inherited method.
        Map<String, Executable> methods = new TreeMap<>();
        for (Class<?> owner = type; owner != null && !owner.getModule().isNamed(); owner = owner.getSuperclass()) {
            if (owner != type) bases.add(owner.getSimpleName());
            for (Method method : owner.getDeclaredMethods()) add(methods, method);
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
            String access = Modifier.isPublic(modifiers) ? "public" : Modifier.isPrivate(modifiers) ? "private" : "package";
            String returns = member instanceof Method ? ((Method) member).getReturnType().getSimpleName() : "";
            described.add(Json.object("index", members.size(), "name", member.getName(),
                    "parameters", parameters, "returns", returns, "access", access));
            members.add(member);
        }
        return described;
    }
}

// Answers dtref's protocol with Weka's J48. Besides the tree it returns J48's text, and its
// probabilities and predictions for the queries. Without queries those are for the training
// rows, and a prediction is a class's position.
//
//   dtref conform -- java --add-opens java.base/java.lang=ALL-UNNAMED -cp weka.jar WekaAdapter.java

import java.io.*;
import java.util.*;
import java.util.regex.*;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.*;
import weka.core.*;

@SuppressWarnings("unchecked")
public class WekaAdapter {
  static class OpenJ48 extends J48 {
    ClassifierTree root() { return m_root; }
  }

  public static void main(String[] arguments) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line; (line = input.readLine()) != null; ) {
      Matcher tokens = TOKEN.matcher(line);
      System.out.println(json(answer((Map<String, Object>) parse(tokens))));
    }
  }

  static Object answer(Map<String, Object> request) throws Exception {
    Map<String, Object> learner = (Map<String, Object>) request.get("learner");
    List<Object> classes = (List<Object>) request.get("classes");
    if (!learner.get("algorithm").equals("c45") || learner.get("max_depth") != null
        || learner.get("missing").equals("drop") || classes.size() < 2)
      return Map.of("unsupported", "J48 needs two classes, and has no such option");
    OpenJ48 j48 = new OpenJ48();
    j48.setMinNumObj(((Double) learner.get("min_leaf")).intValue());
    j48.setUnpruned(learner.get("prune").equals(false));
    if (!j48.getUnpruned()) {
      j48.setConfidenceFactor(((Double) learner.get("confidence")).floatValue());
      j48.setSubtreeRaising(learner.get("raising").equals(true));
    }
    j48.setCollapseTree(learner.get("collapse").equals(true));
    j48.setBinarySplits(learner.get("binary").equals(true));
    j48.setUseLaplace(learner.get("laplace").equals(true));
    j48.setUseMDLcorrection(learner.get("mdl").equals(true));
    j48.setDoNotMakeSplitPointActualValue(learner.get("snap").equals(false));
    Instances data = instances(request, classes);
    j48.buildClassifier(data);
    List<Object> probabilities = new ArrayList<>(), predictions = new ArrayList<>();
    List<List<Object>> asked = (List<List<Object>>) request.get("queries");
    if (asked != null) asked.forEach(query -> query.add(null)); // its class is missing
    Map<String, Object> other = asked == null ? request : Map.of("attributes", request.get("attributes"), "rows", asked);
    for (Instance row : instances(other, classes)) {
      probabilities.add(Arrays.stream(j48.distributionForInstance(row)).boxed().toList());
      int label = (int) j48.classifyInstance(row);
      predictions.add(asked == null ? label : classes.get(label));
    }
    Object tree = node(j48.root(), j48.root().getLocalModel().distribution().maxClass(), data);
    return Map.of("tree", tree, "text", j48.toString(),
        "probabilities", probabilities, "predictions", predictions);
  }

  static Instances instances(Map<String, Object> request, List<Object> classes) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (Map<String, Object> each : (List<Map<String, Object>>) request.get("attributes")) {
      String name = (String) each.get("name");
      List<String> values = (List<String>) each.get("values");
      attributes.add(values == null ? new Attribute(name) : new Attribute(name, values));
    }
    attributes.add(new Attribute("class", classes.stream().map(WekaAdapter::text).toList()));
    Instances data = new Instances("request", attributes, 0);
    data.setClassIndex(attributes.size() - 1);
    List<Double> weights = (List<Double>) request.get("weights");
    for (List<Object> row : (List<List<Object>>) request.get("rows")) {
      double[] cells = new double[row.size()];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = row.get(i) == null ? Double.NaN
            : attributes.get(i).isNominal() ? attributes.get(i).indexOfValue(text(row.get(i)))
            : (Double) row.get(i);
        if (attributes.get(i).isNominal() && cells[i] < 0) cells[i] = Double.NaN; // unseen
      }
      data.add(new DenseInstance(weights == null ? 1 : weights.get(data.size()), cells));
    }
    return data;
  }

  static String text(Object value) {
    return value instanceof Double number ? "" + number.longValue() : value.toString();
  }

  static Object node(ClassifierTree tree, int label, Instances data) {
    ClassifierSplitModel model = tree.getLocalModel();
    List<Object> weights = new ArrayList<>(), children = new ArrayList<>();
    for (int i = 0; i < data.numClasses(); i++) weights.add(model.distribution().perClass(i));
    if (tree.isLeaf()) return Map.of("weights", weights, "class", data.classAttribute().value(label));
    for (ClassifierTree child : tree.getSons())
      children.add(node(child, model.distribution().maxClass(children.size()), data));
    boolean binary = model instanceof BinC45Split;
    Attribute tested = data.attribute(binary ? ((BinC45Split) model).attIndex() : ((C45Split) model).attIndex());
    double point = binary ? ((BinC45Split) model).splitPoint() : ((C45Split) model).splitPoint();
    String key = !tested.isNominal() ? "threshold" : binary ? "equals" : "values";
    Object test = !tested.isNominal() ? (Object) point
        : binary ? tested.value((int) point) : Collections.list(tested.enumerateValues());
    return Map.of("weights", weights, "attribute", tested.name(), key, test, "children", children);
  }

  // Just enough JSON for the protocol: commas and colons are skipped, and input is trusted.
  static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}]|[\\w.+-]+");
  static final Object END = new Object();

  static Object parse(Matcher tokens) throws IOException {
    tokens.find();
    String token = tokens.group();
    if (token.equals("]") || token.equals("}")) return END;
    if (token.equals("[") || token.equals("{")) {
      List<Object> items = new ArrayList<>();
      for (Object item; (item = parse(tokens)) != END; ) items.add(item);
      if (token.equals("[")) return items;
      Map<Object, Object> pairs = new HashMap<>();
      for (int i = 0; i < items.size(); i += 2) pairs.put(items.get(i), items.get(i + 1));
      return pairs;
    }
    if (token.startsWith("\"")) {
      Properties unescaper = new Properties(); // its escapes are JSON's, but for \b
      unescaper.load(new StringReader("text=" + token));
      String text = unescaper.getProperty("text");
      return text.substring(1, text.length() - 1);
    }
    if (token.equals("true") || token.equals("false")) return token.equals("true");
    return token.equals("null") ? null : Double.valueOf(token);
  }

  static String json(Object value) {
    if (value instanceof List<?> items)
      return "[" + String.join(",", items.stream().map(WekaAdapter::json).toList()) + "]";
    if (value instanceof Map<?, ?> pairs)
      return "{" + String.join(",", new TreeMap<>(pairs).entrySet().stream()
          .map(pair -> json(pair.getKey()) + ":" + json(pair.getValue())).toList()) + "}";
    if (!(value instanceof String text)) return value.toString();
    StringBuilder quoted = new StringBuilder("\"");
    for (char letter : text.toCharArray()) {
      boolean safe = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
      quoted.append(safe ? "" + letter : String.format("\\u%04x", (int) letter));
    }
    return quoted + "\"";
  }
}

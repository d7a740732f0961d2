#include "simcc/accesses.h"

#include <algorithm>
#include <utility>

namespace sim {
namespace {

using llvm::after;
using llvm::last_word;
using llvm::Line;
using llvm::operands_of;

const std::map<Line, size_t> scalar_bytes = {{"i8", 1},  {"i16", 2},   {"i32", 4},
                                             {"i64", 8}, {"float", 4}, {"double", 8}};
const std::map<size_t, const char*> piece_types = {
    {1, "i8"}, {2, "i16"}, {4, "i32"}, {8, "<2 x i32>"}, {16, "<4 x i32>"}};
constexpr size_t widest_piece = 16, most_pieces = 32;

size_t alignment_in(Line words) { return std::max<size_t>(llvm::number_at(after(words, "align ")), 1); }

// "i8* %5" from "i8* noundef align 4 %5".
std::string plain_pointer(Line argument) {
  Line value = after(argument, " ");
  if (contains(value, "align ")) value = after(after(value, "align "), " ");
  return text(argument.substr(0, argument.find(' ')), " ", value);
}

}  // namespace

Accesses::Accesses(const llvm::Module& module) : module_(module) {
  for (const Line line : module.lines) {
    if (starts_with(line, "!") && contains(line, "!DICompositeType(") && contains(line, " align: "))
      stated_alignments_[module.field(line, "identifier")] = llvm::number_at(module.field(line, "align")) / 8;
  }
}

bool Accesses::is_own(Line pointer) const {
  return own_.count(last_word(pointer)) != 0 || starts_with(llvm::symbol_in(pointer), "__const");
}

void Accesses::follow_pointers(Line line) {
  if (starts_with(line, "define ")) {
    own_.clear();
    members_.clear();
    for (const Line parameter : operands_of(after(after(line, "@"), "("))) {
      if (contains(parameter, " byval(") || contains(parameter, " sret(")) own_.emplace(last_word(parameter));
    }
  }
  if (!starts_with(line, "  %")) return;
  const Line cast = after(line, " = bitcast ");
  const std::vector<Line> steps = operands_of(after(line, " = getelementptr "));
  if (contains(line, " = alloca ") || (!steps.empty() && is_own(steps[1])) ||
      (!cast.empty() && is_own(cast.substr(0, cast.rfind(" to ")))))
    own_.emplace(llvm::result_of(line));
  if ((steps.size() > 3 && starts_with(steps[3], "i32 ")) ||
      (!cast.empty() && members_.count(last_word(cast.substr(0, cast.rfind(" to ")))) != 0))
    members_.emplace(llvm::result_of(line));
}

// What the front end notes for alias analysis: the struct around the access, if any, and the type accessed.
std::vector<Line> Accesses::type_tag(Line line) const {
  const Line name = after(line, "!tbaa ");
  return operands_of(after(module_.node(name.substr(0, name.find(','))), "{"));
}

RewrittenLine Accesses::rewrite_scalar(Line line, bool loads) const {
  const std::vector<Line> operands = operands_of(after(line, loads ? " = load " : "store "));
  if (is_own(operands[1])) return {std::string(line)};
  const Line type = loads ? operands[0] : operands[0].substr(0, operands[0].find(' '));
  const size_t bytes = scalar_bytes.count(type) != 0 ? scalar_bytes.at(type) : 0;
  size_t alignment = alignment_in(operands[2]);
  // A member may be one of a packed struct.
  const std::vector<Line> tag = type_tag(line);
  const bool is_no_member = !tag.empty() && tag[0] == tag[1];
  if (is_no_member) alignment = std::max(alignment, bytes);
  // A member that is a pointer may be a lambda's reference to a local variable. To insist on its value would
  // keep that variable out of the registers.
  const Line loaded = is_no_member || !llvm::is_pointer(type) ? llvm::result_of(line) : "";
  std::string aligned(line);
  aligned.replace(operands[2].data() - line.data(), operands[2].size(), text("align ", alignment));
  return {aligned, SourceAccess{std::string(type), std::string(loaded), bytes, alignment, bytes}};
}

// The tag names no struct if the two sides' tags differ. Then the better aligned side speaks for the type.
size_t Accesses::alignment_of_copied_type(Line line, size_t known_alignment) const {
  const std::vector<Line> tag = type_tag(line);
  if (tag.empty()) return 1;
  const Line symbol = after(module_.node(tag[1]), "!\"");
  if (!starts_with(symbol, "_ZTS")) return known_alignment;
  const auto stated = stated_alignments_.find(symbol.substr(0, symbol.find('"')));
  return stated != stated_alignments_.end() ? stated->second : 1;
}

// A thread's own variable gives or takes a vector word by word. Otherwise clang 14 would leave one with
// narrower members in local memory.
void Accesses::add_words(std::vector<RewrittenLine>& lines, bool loads, Line variable, size_t offset,
                         size_t width, const std::string& value, const std::string& location) const {
  const std::string type = piece_types.at(width), pointer = llvm::pointer_to("i32");
  const auto add = [&](const auto&... words) { lines.push_back({text("  ", words..., location)}); };
  std::string so_far = "undef";
  for (size_t i = 0; i < width / 4; ++i) {
    const std::string word = text(value, ".word", i);
    const std::string place =
        text(pointer, " ", word, ".typed, align ", std::min<size_t>(4, alignment_in(variable)));
    add(word, ".at = getelementptr i8, ", plain_pointer(variable), ", i64 ", offset + 4 * i);
    add(word, ".typed = bitcast ", llvm::pointer_to("i8"), " ", word, ".at to ", pointer);
    if (loads) {
      const std::string before = std::exchange(so_far, i + 1 == width / 4 ? value : word + ".joined");
      add(word, " = load i32, ", place);
      add(so_far, " = insertelement ", type, " ", before, ", i32 ", word, ", i32 ", i);
    } else {
      add(word, " = extractelement ", type, " ", value, ", i32 ", i);
      add("store i32 ", word, ", ", place);
    }
  }
}

std::vector<RewrittenLine> Accesses::rewrite_copy(Line line) {
  const std::vector<Line> arguments = operands_of(after(line, "("));
  const Line to = arguments[0], from = arguments[1];
  const size_t bytes = llvm::number_at(last_word(arguments[2])),
               best = std::max(alignment_in(to), alignment_in(from));
  const bool worse_is_member = members_.count(last_word(alignment_in(to) < best ? to : from)) != 0;
  const size_t of_type = alignment_of_copied_type(line, best == bytes && !worse_is_member ? best : 1);
  size_t width = std::min(widest_piece, bytes & -bytes);
  for (const Line side : {to, from})
    width = is_own(side) ? width : std::min(width, std::max(of_type, alignment_in(side)));
  if (bytes == 0 || bytes > most_pieces * width || last_word(arguments[3]) != "false")
    return {{std::string(line), SourceAccess()}};

  const std::string type = piece_types.at(width), pointer = llvm::pointer_to(type),
                    location = llvm::location_of(line);
  const std::string copy = text("%sim.copy", ++names_, ".");
  std::vector<RewrittenLine> lines;
  for (const bool loads : {true, false}) {
    const Line side = loads ? from : to;
    for (size_t offset = 0; offset < bytes; offset += width) {
      const std::string value = text(copy, offset), start = value + (loads ? ".from" : ".to");
      if (is_own(side) && width > 4) {
        add_words(lines, loads, side, offset, width, value, location);
        continue;
      }
      lines.push_back(
          {text("  ", start, " = getelementptr i8, ", plain_pointer(side), ", i64 ", offset, location)});
      lines.push_back({text("  ", start, ".typed = bitcast ", llvm::pointer_to("i8"), " ", start, " to ",
                            pointer, location)});
      lines.push_back({text(loads ? text("  ", value, " = load ", type) : text("  store ", type, " ", value),
                            ", ", pointer, " ", start, ".typed, align ",
                            is_own(side) ? std::min(width, alignment_in(side)) : width, location)});
      if (!is_own(side))
        lines.back().access = {type, loads ? value : "", width, width,
                               !loads        ? width
                               : offset == 0 ? bytes
                                             : 0};
    }
  }
  return lines;
}

std::vector<RewrittenLine> Accesses::rewrite(Line line) {
  follow_pointers(line);
  const bool loads = starts_with(line, "  %") && starts_with(after(line, " = "), "load ");
  if (loads || starts_with(line, "  store ")) return {rewrite_scalar(line, loads)};
  if (!starts_with(line, "  call void @llvm.mem")) return {{std::string(line)}};
  const std::vector<Line> arguments = operands_of(after(line, "("));
  if (is_own(arguments[0]) && (contains(line, "@llvm.memset") || is_own(arguments[1])))
    return {{std::string(line)}};
  if (contains(line, "@llvm.memcpy")) return rewrite_copy(line);
  return {{std::string(line), SourceAccess()}};
}

}  // namespace sim

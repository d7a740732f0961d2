#include "runtime/base/card_file.h"

#include <strings.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>
#include <variant>

#include "support/text.h"

namespace sim {
namespace {

constexpr size_t most_file_bytes = 65536;

struct Figure {
  std::string_view name;
  std::variant<int Card::*, unsigned Card::*, size_t Card::*, Nanoseconds Card::*, double Card::*> member;
  double least, most;
};

#define FIGURE(name, least, most) \
  Figure { #name, &Card::name, least, most }
constexpr Figure figures[] = {FIGURE(compute_capability, 5, 99),
                              FIGURE(multiprocessors, 1, 4096),
                              FIGURE(clock_khz, 1e4, 1e8),
                              FIGURE(memory_clock_khz, 0, 1e8),
                              FIGURE(memory_bus_bits, 0, 1e6),
                              FIGURE(l2_bytes, 1024, 2e9),
                              FIGURE(copy_engines, 1, 64),
                              FIGURE(ecc, 0, 1),
                              FIGURE(threads_per_multiprocessor, most_threads_per_block, 2048),
                              FIGURE(blocks_per_multiprocessor, 1, 64),
                              FIGURE(memory_bytes, 1 << 20, 1e13),
                              FIGURE(shared_per_multiprocessor, default_shared_bytes, 1 << 18),
                              FIGURE(reserved_shared_per_block, 0, 16384),
                              FIGURE(l1_and_shared_bytes, default_shared_bytes, 1 << 20),
                              FIGURE(float_lanes, 1, 1024),
                              FIGURE(integer_lanes, 1, 1024),
                              FIGURE(double_lanes, 0.25, 1024),
                              FIGURE(special_lanes, 1, 1024),
                              FIGURE(tensor_cycles, 0, 1000),
                              FIGURE(cycles_per_turn, 0.25, 16),
                              FIGURE(launch_call_ns, 0, 1e8),
                              FIGURE(copy_call_ns, 0, 1e8),
                              FIGURE(event_call_ns, 0, 1e8),
                              FIGURE(idle_wait_ns, 0, 1e8),
                              FIGURE(allocation_call_ns, 0, 1e8),
                              FIGURE(wake_up_ns, 0, 1e8),
                              FIGURE(launch_gap_ns, 1, 1e8),
                              FIGURE(copy_gap_ns, 1, 1e8),
                              FIGURE(pinned_bytes_per_ns, 0.01, 1e6),
                              FIGURE(pageable_bytes_per_ns, 0.01, 1e6),
                              FIGURE(kernel_bus_bytes_per_ns, 0.01, 1e6),
                              FIGURE(page_fault_bytes_per_ns, 0.01, 1e6),
                              FIGURE(page_fault_ns, 0, 1e9),
                              FIGURE(memory_bytes_per_ns, 1, 1e6),
                              FIGURE(l2_packets_per_ns, 0.01, 1e6),
                              FIGURE(block_start_ns, 0.01, 1000),
                              FIGURE(l2_keeps_all_bytes, 1024, 1e10),
                              FIGURE(l2_keeps_none_bytes, 1024, 1e10),
                              FIGURE(l2_slices, 1, 4096),
                              FIGURE(atomic_picoseconds, 1, 1e6),
                              FIGURE(float_atomic_picoseconds, 1, 1e6),
                              FIGURE(l1_latency, 1, 1e5),
                              FIGURE(l2_latency, 1, 1e5),
                              FIGURE(memory_latency, 1, 1e5),
                              FIGURE(bus_latency, 1, 1e6)};
#undef FIGURE

template <class... Parts>
void refuse_if(bool is_wrong, const Parts&... why) {
  if (is_wrong) throw std::runtime_error(text(why...));
}

std::string shortest(double number) {
  std::string digits = std::to_string(number);
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits.substr(0, digits.size() - (std::isdigit(digits.back()) == 0 ? 1 : 0));
}

const BuiltInCard* built_in(const std::string& name) {
  for (const BuiltInCard* one = built_in_cards; !one->name.empty(); ++one) {
    if (strcasecmp(one->name.data(), name.c_str()) == 0) return one;
  }
  return nullptr;
}

void set_figure(Card& card, const std::string& name, const std::string& value) {
  const Figure* const figure = std::find_if(std::begin(figures), std::end(figures),
                                            [&](const Figure& one) { return one.name == name; });
  refuse_if(figure == std::end(figures), "a card has no figure called `", name, "`");
  std::istringstream words(value);
  words.imbue(std::locale::classic());
  double number = 0;
  std::string unit;
  const bool is_number = !(words >> number).fail();
  std::getline(words >> std::ws, unit);
  refuse_if(!is_number || !(unit.empty() || unit == "KiB" || unit == "MiB"), name, " is `", value,
            "`, which is not a number. Only KiB or MiB may follow one");
  number *= unit == "MiB" ? 1 << 20 : unit == "KiB" ? 1 << 10 : 1;
  refuse_if(number < figure->least || number > figure->most, name, " is ", value, ", and must be from ",
            shortest(figure->least), " to ", shortest(figure->most));
  refuse_if(!std::holds_alternative<double Card::*>(figure->member) && number != std::floor(number), name,
            " is ", value, ", and must be a whole number");
  std::visit([&](auto member) { card.*member = static_cast<std::decay_t<decltype(card.*member)>>(number); },
             figure->member);
}

Card parse(std::string_view file);

void read_line(Card& card, std::set<std::string>& given, const std::string& line) {
  const size_t equals = line.find('=');
  const std::string name(trimmed(line.substr(0, equals)));
  refuse_if(given.empty() && name != "format", "a card's file begins with `format = 1`");
  refuse_if(equals == std::string::npos, "`", line, "` is not of the form `name = value`");
  const std::string value(trimmed(line.substr(equals + 1)));
  refuse_if(value.empty(), name, " has no value");
  refuse_if(!given.insert(name).second, name, " is given twice");
  if (name == "format") {
    refuse_if(value != "1", "it has format ", value, ", and this simulator reads format 1");
  } else if (name == "base") {
    refuse_if(given.size() != 2, "base must come right after format");
    refuse_if(built_in(value) == nullptr, "its base `", value, "` is not one of the cards");
    card = parse(built_in(value)->file);
    card.is_measured = false;
  } else if (name == "name") {
    refuse_if(value.size() > 100, "the name is longer than 100 bytes");
    card.name = value;
  } else if (name == "measured") {
    refuse_if(value != "yes" && value != "no", "measured is `", value, "`, and must be yes or no");
    card.is_measured = value == "yes";
  } else {
    set_figure(card, name, value);
  }
}

Card parse(std::string_view file) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::istringstream lines(std::string(file.substr(starts_with(file, byte_order_mark) ? 3 : 0)));
  Card card{};
  std::set<std::string> given;
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    line = trimmed(line.substr(0, line.find('#')));
    try {
      if (!line.empty()) read_line(card, given, line);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(text("line ", number, ": ", error.what()));
    }
  }
  refuse_if(given.empty(), "the file is empty");
  refuse_if(given.count("name") == 0, "it gives no name");
  for (const Figure& figure : figures) {
    refuse_if(given.count("base") + given.count(std::string(figure.name)) == 0, "it gives no ", figure.name,
              ", and no base to take that from");
  }
  refuse_if(card.most_shared_bytes() < default_shared_bytes,
            "shared_per_multiprocessor leaves a block less than 48 KiB beside reserved_shared_per_block");
  refuse_if(card.l1_and_shared_bytes <= card.shared_per_multiprocessor,
            "l1_and_shared_bytes must be more than shared_per_multiprocessor");
  refuse_if(card.l2_keeps_none_bytes <= card.l2_keeps_all_bytes,
            "l2_keeps_none_bytes must be more than l2_keeps_all_bytes");
  return card;
}

}  // namespace

Card read_card(const std::string& choice) {
  if (const BuiltInCard* const found = built_in(choice)) {
    Card card = parse(found->file);
    card.is_default = found->name == default_card;
    return card;
  }
  std::string file(most_file_bytes, '\0');
  std::ifstream stream(choice, std::ios::binary);
  stream.read(file.data(), most_file_bytes);
  refuse_if(stream.good(), "the file is too long to be a card's");
  refuse_if(!stream.eof(), "no card has that name, and no such file can be read (", std::strerror(errno),
            ")");
  file.resize(stream.gcount());
  refuse_if(file.find('\0') != std::string::npos, "the file is not text in UTF-8");
  return parse(file);
}

std::string list_of_cards() {
  std::string measured, unmeasured;
  for (const BuiltInCard* one = built_in_cards; !one->name.empty(); ++one)
    (parse(one->file).is_measured ? measured : unmeasured) += text(one->name, ", ");
  return text("The cards are ", measured, "the unmeasured ", unmeasured,
              "or a file as in docs/cards.md. The default is ", default_card, ".");
}

}  // namespace sim

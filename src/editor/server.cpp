// The only file that sees cpp-httplib.
#include "editor/server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <future>
#include <random>

#include "base/diagnostic.hpp"
#include "base/os/system.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
/// Each of a browser's connections holds one while it is open.
constexpr size_t kThreads = 32;

std::string random_word() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// In a time that does not tell how much of it was right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  int differences = text.size() < secret.size() ? 1 : 0;
  for (size_t i = 0; i < std::min(text.size(), secret.size()); ++i) {
    differences |= text[i] ^ secret[i];
  }
  return differences == 0;
}

}  // namespace

struct WebServer::State {
  /// Comes before a body is read. Returns a status, or 0 to let the request in.
  [[nodiscard]] int refusal(const httplib::Request& request) const {
    const bool is_ours =
        request.get_header_value("Host") == host &&
        (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
    if (!is_ours ||
        !(starts_with_secret(request.path, root) || starts_with_secret(request.path, door))) {
      return 403;
    }
    // The library would read a chunked or packed body whatever its size.
    const std::optional<int64_t> length = parse_integer(request.get_header_value("Content-Length"));
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (request.method != "GET" && length.value_or(-1) < 0)) {
      return 411;
    }
    return length.value_or(0) > static_cast<int64_t>(kMaxRequestBytes) ? 413 : 0;
  }

  void respond(const httplib::Request& request, httplib::Response& response) {
    if (!starts_with_secret(request.path, root)) {
      response.status = 403;
      if (!is_door_used.exchange(true)) {
        response.set_redirect(root);
      }
      return;
    }
    const WebReply reply =
        answer({request.path.substr(root.size()), request.body, request.method == "POST"});
    response.status = reply.status;
    response.body = reply.body;
    // The library compresses some types, which here only takes time, but not one with a charset.
    response.set_header("Content-Type",
                        reply.type + (reply.type.starts_with("image/") ? "" : "; charset=utf-8"));
  }

  std::function<WebReply(const WebRequest&)> answer;
  std::string root = "/" + random_word() + "/";
  std::string door = "/" + random_word();
  std::atomic<bool> is_door_used = false;
  std::string host;
  httplib::Server server;
  std::future<bool> listening;
};

WebServer::WebServer(int port, std::function<WebReply(const WebRequest&)> answer)
    : state_(std::make_unique<State>()) {
  State& s = *state_;
  s.answer = std::move(answer);
  s.server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  s.server.set_tcp_nodelay(true).set_keep_alive_timeout(1).set_keep_alive_max_count(1000);
  // The library's own options would let another program share the port, as this one does on
  // Windows.
  s.server.set_socket_options([](auto socket) {
    const int reuses = os::kIsWindows ? 0 : 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&reuses),
               sizeof reuses);
  });
  s.server.set_default_headers({{"Content-Security-Policy",
                                 "default-src 'self'; img-src 'self' data: blob:; frame-ancestors "
                                 "'none'; form-action 'none'"},
                                {"X-Content-Type-Options", "nosniff"},
                                {"Referrer-Policy", "same-origin"},
                                {"Cache-Control", "no-store"}});
  s.server.set_pre_routing_handler([&s](const httplib::Request& request,
                                        httplib::Response& response) {
    const int status = s.refusal(request);
    if (status != 0) {
      response.status = status;
      response.set_header("Connection", "close");
      response.set_content(status == 403 ? "Use the whole address that pfxrender printed.\n"
                                         : "The request is too large, or does not give its size.\n",
                           "text/plain");
    }
    return status != 0 ? httplib::Server::HandlerResponse::Handled
                       : httplib::Server::HandlerResponse::Unhandled;
  });
  const auto respond = std::bind_front(&State::respond, &s);
  s.server.Get(".*", respond).Post(".*", respond);

  const int bound = port == 0                                ? s.server.bind_to_any_port(kLoopback)
                    : s.server.bind_to_port(kLoopback, port) ? port
                                                             : -1;
  if (bound <= 0) {
    throw Error(
        Failure::output,
        fmt::format(
            "cannot listen on port {}; another program may have it, so choose another with --port",
            port));
  }
  s.host = bound == 80 ? kLoopback : fmt::format("{}:{}", kLoopback, bound);
  s.listening = std::async(std::launch::async, [&s] { return s.server.listen_after_bind(); });
}

WebServer::~WebServer() {
  // A stop before it has started to listen would be missed.
  while (!state_->server.is_running() &&
         state_->listening.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
  }
  state_->server.stop();
  state_->listening.wait();
}

std::string WebServer::address() const {
  return "http://" + state_->host + state_->root;
}

std::string WebServer::ticket() const {
  return "http://" + state_->host + state_->door;
}

}  // namespace pfx

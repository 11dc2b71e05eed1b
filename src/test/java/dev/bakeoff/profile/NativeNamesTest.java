package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          parse_value.isra.0 => parse_value
          parse_value.constprop.0.cold => parse_value
          __GI___libc_malloc => libc_malloc
          memcpy@plt => memcpy
          operator<< => operator<<
          std::ostream& operator<< <int> => operator<<
          bool ns::Key::operator< <long> => ns::Key::operator<
          Matrix<float, 3>::operator() => Matrix::operator()
          Ptr<Node>::operator-> => Ptr::operator->
          operator new[] => operator new[]
          Flag::operator bool => Flag::operator bool
          long fill<long> => fill
          std::map<int, int>* ns::make<std::pair<int, void (*)(int)> > => ns::make
          (anonymous namespace)::Lexer::next[abi:cxx11] => Lexer::next
          main::{lambda(int)#2}::operator() => main::{lambda}
          Table::scan(int) const::{lambda()#1}::operator() => Table::scan::{lambda}
          main::$_3::operator() => main::{lambda}
          demo::parse::h0123456789abcdef => demo::parse
          demo::parse::{{closure}} => demo::parse::{closure}
          demo::parse::<u8>::{closure#1} => demo::parse::{closure}
          <demo::Row<T> as core::fmt::Display>::fmt => <demo::Row as core::fmt::Display>::fmt
          <demo::Row<u8>>::parse => demo::Row::parse
          <(A, B) as demo::Parse>::parse => <(A, B) as demo::Parse>::parse
          <[T] as demo::Sum>::sum => <[T] as demo::Sum>::sum
          core::slice::<impl [T]>::sort => core::slice::<impl [T]>::sort
          core::ptr::drop_in_place<alloc::vec::Vec<u8>> => core::ptr::drop_in_place
          main.(*Parser).next => main.(*Parser).next
          """)
  void aFunctionHasOneNameHoweverItWasCompiled(String symbol, String name) {
    assertThat(NativeNames.of(symbol)).isEqualTo(name);
  }
}
